"""The neural network: the perceptron, a hidden layer, backpropagation, and training on digits."""

import asyncio

from vaultgen.course.examples import moons
from vaultgen.course.examples.figures.moons import moon_maps
from vaultgen.course.examples.wines import fixed_source
from vaultgen.evaluation.results import ModelResult
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, plot, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import Term, exp, largest, n, total, worked

from . import compute
from .compute import SWITCHES, XOR, B, C, V, W
from .figures import and_or_xor, loss_by_epoch, unit_weights, xor_network
from .formulas import backpropagation, hidden_units

_WORKED = 3  # Both switches are up.


async def teach(context: Context, result: ModelResult | None = None) -> Draft:
    plane, digits = await asyncio.gather(context.run(moons.moons), fixed_source(context, "digits"))
    bent, reader = await asyncio.gather(
        context.run(compute.on_the_moons, plane), context.run(compute.on_the_digits, digits.data)
    )
    pixels, classes = len(digits.data.features), len(digits.data.labels)
    values = {
        "plan": compute,
        "moons": moons,
        "on_and": compute.perceptron(compute.AND),
        "bent": bent,
        "digits": digits,
        "reader": reader,
        "held_out": len(digits.data.train) - compute.IMAGES,
        "size": worked(n(compute.UNITS) * (n(pixels) + 1) + n(classes) * (n(compute.UNITS) + 1)),
        **_forward_and_back(),
    }
    titles = "1 hidden unit", "4 units", "4 units, from another start", "30 units"
    maps = [(title, each.regions) for title, each in zip(titles, bent, strict=True)]
    figures = {
        "xor": public_plot(and_or_xor),
        "wiring": public_plot(xor_network),
        "bends": plot(moon_maps, plane, maps).of(moons.Synthetic()),
        "epochs": public_plot(loss_by_epoch, reader),
        "units": public_plot(unit_weights, reader.weights),
    }
    return Draft(values, figures, figure_prefix="model-network-")


def _probability(score: float) -> Term:
    return n(1) / (n(1) + exp(-score))


def _forward_and_back() -> dict[str, object]:
    hidden = hidden_units(SWITCHES, W, B)
    scores = hidden @ V + C
    chances = [_probability(score).value for score in scores]
    x, h, error = SWITCHES[_WORKED], hidden[_WORKED], round(chances[_WORKED] - XOR[_WORKED], 2)
    sums = [
        total([b, *(n(w) * each for w, each in zip(row, x, strict=True))])
        for row, b in zip(W, B, strict=True)
    ]
    return {
        "passes": list(zip(SWITCHES, hidden, scores, chances, XOR, strict=True)),
        "hidden": [worked(largest(0, each)) for each in sums],
        "score": worked(total([C, *(n(v) * each for v, each in zip(V, h, strict=True))])),
        "probability": worked(_probability(scores[_WORKED]), 2),
        "error": error,
        "slopes": backpropagation(error, x, h, V),
    }


LESSON = Lesson(
    "Neural Network",
    "Models",
    teach,
    estimator="MLPClassifier",
    stands_alone=True,
    card=(0, 2),
    edges_in={"SGD Classifier": "in layers"},
)
