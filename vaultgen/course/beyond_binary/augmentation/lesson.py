import asyncio

import numpy as np

from vaultgen.arrays import Array
from vaultgen.course.examples.neighbour_search import search_seconds, searchable
from vaultgen.data.dataset import Dataset
from vaultgen.notes.context import Context
from vaultgen.notes.example_data import data_or_digits
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft, Plot, plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, sqrt, total, worked
from vaultgen.plots.images import strips

from .compute import ROWS, NearestImages, augment, right_on_test
from .formulas import shift
from .searches import MOVES, K, batches, search_moved

STROKE = np.array([0, 0, 9, 0, 0, 0])  # A line of pixels that a thin stroke crosses.
_FEWEST = 30  # Of a user's pictures, to repeat the trial on them.
_NAMES = [move if move == "original" else f"moved {move}" for move in MOVES]


async def teach(context: Context) -> Draft:
    digits = await data_or_digits(context, context.about.digits)
    data, used = digits.data, searchable(digits.data)
    result, before, after = await asyncio.gather(
        context.run(augment, data, seconds=0.5),
        _tested(context, data, [("original",)]),
        _tested(context, data, batches(data)),
    )
    has_pictures = (
        context.data.images and context.about.files and len(context.data.train) >= _FEWEST
    )
    slipped = shift(STROKE[None, None], 0, 1).ravel()
    values = {
        **digits._asdict(),
        "used": used,
        "sample": data.sample(ROWS),
        "result": result,
        "own": await context.run(augment, context.data, seconds=0.5) if has_pictures else None,
        "k": K,
        "moves": list(MOVES.values()),
        "stroke": STROKE.tolist(),
        "slipped_stroke": slipped.tolist(),
        "to_copy": _distance(STROKE - slipped),
        "to_blank": _distance(STROKE),
        "before": before / len(used.test),
        "after": after / len(used.test),
    }
    copies = plot(strips, [result.copies], [_NAMES], [""], data.max_pixel)
    figures = {
        "shifted-copies": copies.of(digits.about),
        "augmented-neighbours": _neighbours(result.example, data.max_pixel).of(digits.about),
    }
    results = {
        "test accuracy without copies": rate(before / len(used.test)),
        "test accuracy with copies": rate(after / len(used.test)),
    }
    return Draft(values, figures, results, verdicts={"centred": result.centred.verdict})


async def _tested(context: Context, data: Dataset, searches: list[tuple[str, ...]]) -> int:
    used = searchable(data)
    seconds = search_seconds(used, len(used.test), len(used.train))
    found = (context.run(search_moved, data, moves, seconds=seconds) for moves in searches)
    return await context.run(right_on_test, data, await asyncio.gather(*found))


def _distance(gaps: Array) -> str:
    return worked(sqrt(total(n(abs(gap)) ** 2 for gap in gaps if gap)), 1)


def _neighbours(example: NearestImages, white: float) -> Plot:
    stacks, labels, titles = [], [], []
    for at, heading in enumerate(("Without copies", "With copies")):
        near = zip(example.digits[at], example.moves[at], strict=True)
        stacks.append(np.r_[[example.image], example.neighbours[at]])
        labels.append([f"the slipped {example.truth}", *(f"{d}, {_NAMES[m]}" for d, m in near)])
        titles.append(f"{heading}, the vote says {example.predicted[at]}")
    return plot(strips, stacks, labels, titles, white)


LESSON = Lesson("Data Augmentation", "Beyond Binary", teach, card=(3, 0))
