import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.notes.context import Context
from vaultgen.notes.example_data import data_or_digits
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft, plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import total, worked
from vaultgen.plots.images import table

from .compute import BLACK, NOISE, ROWS, K, denoise

# The worked example: five pixels across a stroke, in three neighbours and in the original.
DISTANCES = np.array([4.0, 5.0, 8.0])
NEIGHBOURS = np.array([[0, 1, 3, 2, 0], [0, 2, 3, 1, 0], [1, 2, 3, 0, 0]])
ORIGINAL = np.array([0, 2, 3, 3, 0])
_LINES = ("Noisy input", "Cleaned", "Original", "Error")


async def teach(context: Context) -> Draft:
    digits = await data_or_digits(context, context.about.digits)
    used = digits.data.sample(ROWS)
    result = await context.run(denoise, digits.data, seconds=0.2 + used.train.X.size / 5e6)
    answer = vote(NEIGHBOURS, 1 / DISTANCES)
    values = {
        **digits._asdict(),
        "used": used,
        "result": result,
        "k": K,
        "black": BLACK,
        "noise": NOISE,
        "neighbours": list(zip(DISTANCES, 1 / DISTANCES, NEIGHBOURS.tolist(), strict=True)),
        "answer": answer.tolist(),
        "original": ORIGINAL.tolist(),
        "outvote": worked(total(1 / DISTANCES[1:]), 3),
        "error": worked(total(np.abs(answer - ORIGINAL)) / len(ORIGINAL), 1),
    }
    _, cleaned, original = result.images
    lines = np.r_[result.images, [np.abs(cleaned - original)]]
    figures = {"denoising": plot(table, lines, _LINES, BLACK).of(digits.about)}
    return Draft(values, figures, {"mean absolute error": rate(result.voted.mean)})


def vote(neighbours: Ints, weights: Floats) -> Ints:
    return np.array([np.bincount(pixel, weights).argmax() for pixel in neighbours.T])


LESSON = Lesson(
    "Multioutput Classification",
    "Beyond Binary",
    teach,
    card=(2, 1),
    edges_in={
        "Multilabel Classification": "many values a label",
        "Data Augmentation": "altered images also train",
    },
)
