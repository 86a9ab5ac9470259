"""Where the model's out-of-fold answers go wrong."""

from typing import Literal, NamedTuple

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.metrics.scores import Scores
from vaultgen.evaluation.results import ModelResult
from vaultgen.evaluation.uncertainty.resampling import FEWEST
from vaultgen.jobs.waiting import in_order

from .weak_spots import WeakSpot, weak_spots

Mistake = Literal["miss", "false alarm", "wrong class"]


class WeakClass(NamedTuple):
    name: str
    found: int
    rows: int
    taken_for: str
    times: int


async def spots_of(
    evaluation: Evaluation, result: ModelResult, predicted: Ints, yes_or_no: bool
) -> list[tuple[Mistake, WeakSpot]] | None:
    """The subgroups with clearly more mistakes. None if no subgroup is large enough to test."""
    if evaluation.data.images:
        return None
    truth = result.cv.truth
    sides: dict[Mistake, np.ndarray] = {"wrong class": np.ones(len(truth), dtype=bool)}
    wrong = predicted != truth
    if yes_or_no:
        positive = truth == evaluation.positive
        sides = {"miss": positive, "false alarm": ~positive}
        wrong = (predicted == evaluation.positive) != positive
    found = await in_order(
        *(
            evaluation.run(weak_spots, result.cv.data, rows, wrong, len(sides))
            for rows in sides.values()
        )
    )
    spots = [(kind, spot) for kind, each in zip(sides, found, strict=True) for spot in each.spots]
    return spots if any(each.tried for each in found) else None


def weakest_classes(scores: Scores, names: tuple[str, ...]) -> list[WeakClass]:
    """The three classes with the lowest recall, of those with mistakes and enough rows."""
    wrong = scores.confusion - np.diag(scores.confusion.diagonal())
    order = np.argsort(scores.recall, kind="stable")
    return [
        WeakClass(
            names[at],
            int(scores.confusion[at, at]),
            int(scores.support[at]),
            names[wrong[at].argmax()],
            int(wrong[at].max()),
        )
        for at in order
        if scores.support[at] >= FEWEST and wrong[at].any()
    ][:3]
