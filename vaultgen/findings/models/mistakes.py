"""The held-out rows about which a model was most confidently wrong."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.results import ModelResult
from vaultgen.evaluation.thresholds.thresholded import joined_in_units

MOST_MISTAKES = 10
MOST_COLUMNS = 4


class ConfidentMistake(NamedTuple):
    """One wrong answer, with what a note needs to show its row."""

    number: int  # Of the row in its source.
    truth: int  # A position in `Dataset.labels`, as is `called`.
    called: int
    score: float  # The model's, for the class that it called.
    cells: list[str | float | None]  # Of the columns that were asked for. None is a gap.


def confident_mistakes(result: ModelResult, columns: Sequence[int]) -> list[ConfidentMistake]:
    """The first round's surest wrong answers, surest first. There are none without scores."""
    cv, data = result.cv, result.cv.data
    given = joined_in_units(data.folds, [fit.scored for fit in cv.fits], result.fit.units)
    if given.scores is None:
        return []
    wrong = np.flatnonzero(given.predicted != cv.truth)
    scores = given.scores[wrong, given.predicted[wrong]]
    surest = np.argsort(-scores, kind="stable")[:MOST_MISTAKES]
    return [
        ConfidentMistake(
            int(data.train.numbers[data.held[at]]),
            int(cv.truth[at]),
            int(given.predicted[at]),
            float(score),
            [cell(data, data.held[at], column) for column in columns],
        )
        for at, score in zip(wrong[surest], scores[surest], strict=True)
    ]


def cell(data: Dataset, row: int, column: int) -> str | float | None:
    """One training row's value in one column, as a note shows it."""
    feature, value = data.features[column], float(data.train.X[row, column])
    if np.isnan(value):
        return None
    return value if feature.numeric else feature.in_row(int(value))
