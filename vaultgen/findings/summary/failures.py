"""Where the model's out-of-fold answers go wrong."""

from typing import NamedTuple

import numpy as np

from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.metrics.scores import Scores
from vaultgen.evaluation.results import ModelResult
from vaultgen.evaluation.uncertainty.resampling import FEWEST

from .weak_spots import WeakSpot, weak_spots


class WeakClass(NamedTuple):
    name: str
    found: int
    rows: int
    taken_for: str
    times: int


async def spots_of(evaluation: Evaluation, result: ModelResult) -> list[WeakSpot] | None:
    """The weak spots of the model's own answers. None if no subgroup is large enough to test.

    A threshold for costs makes cheap mistakes on purpose, so its answers would mislead here.
    """
    if evaluation.data.images:
        return None
    wrong = result.cv.predictions.predicted != result.cv.truth
    found = await evaluation.run(weak_spots, result.cv.data, wrong)
    return found.spots if found.tried else None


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
