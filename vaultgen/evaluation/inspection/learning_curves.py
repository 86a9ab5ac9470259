"""A learning curve: the scores of a model that is trained on fewer and fewer rows."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.data.dataset import Dataset, Fold, stratified
from vaultgen.evaluation.fitting.fits import FitFailed, Predictions, fitted, predict, seen_rows
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.metrics.metric import Metric
from vaultgen.evaluation.metrics.scores import mean_of_folds

CURVE_FOLDS = 3  # The last so many, which in time order have the most to learn from.
_HALVINGS = 3
_MOST_ROWS = 1000  # That a refit trains on.
_FEWEST_ROWS = 8


class CurveFit(NamedTuple):
    """One fit's answers for its fold's held-out rows, and for some of its training rows."""

    rows: int
    held: Predictions
    seen: tuple[Ints, Predictions]


class LearningPoint(NamedTuple):
    """One point of the curve. Its scores are means over the folds."""

    rows: int  # Trained on, in the average fold.
    seen: float  # On rows that it was trained on.
    held: float
    folds: tuple[float, float]  # The lowest and the highest held-out score.


class LearningCurve(NamedTuple):
    metric: Metric
    points: tuple[LearningPoint, ...]  # From the fewest rows up. The last is of the ranked fits.
    folds: int
    sampled: bool  # Whether the last point was scored on only some of its training rows.


def learning_curve(
    data: Dataset, metric: Metric, specs: Sequence[EstimatorSpec], ranked: Sequence[CurveFit]
) -> LearningCurve:
    """The curve that ends at the `ranked` fits, which are those of the last folds."""
    folds, sizes = data.folds[-len(ranked) :], [ranked]
    share = min(0.5, _MOST_ROWS / max(each.rows for each in ranked))
    with suppress(FitFailed):  # Some models need more rows than this: their curve starts later.
        for halvings in range(_HALVINGS):
            rows = (int(each.rows * share / 2**halvings) for each in ranked)
            smaller = [_refit(data, *each) for each in zip(specs, folds, rows, strict=True)]
            if smaller[-1].rows < sizes[0][-1].rows:
                sizes.insert(0, smaller)
    points = (_point(data, metric, folds, fits) for fits in sizes)
    return LearningCurve(
        metric, tuple(points), len(folds), len(ranked[-1].seen[0]) < ranked[-1].rows
    )


def _refit(data: Dataset, spec: EstimatorSpec, fold: Fold, rows: int) -> CurveFit:
    kept = _fewer(data, fold.train, rows)
    train = data.train.take(kept)
    if len(kept) < _FEWEST_ROWS or not np.ptp(train.y):
        raise FitFailed("there are too few rows")
    model, own = fitted(data, spec, train), kept[seen_rows(data, spec, train)]
    held, seen = (predict(model, data, data.train.X[each]) for each in (fold.held, own))
    return CurveFit(len(kept), held, (own, seen))


def _fewer(data: Dataset, rows: Ints, count: int) -> Ints:
    """About so many, as if fewer had been collected: whole groups or, in time, the latest rows."""
    if data.ordered:
        return rows[len(rows) - count :]
    groups = rows if data.train.groups is None else data.train.groups[rows]
    _, first, numbers = np.unique(groups, return_index=True, return_inverse=True)
    kept = stratified(data.train.y[rows[first]], count * len(first) // len(rows), data.seed)
    return rows[np.isin(numbers, kept)]


def _point(
    data: Dataset, metric: Metric, folds: Sequence[Fold], fits: Sequence[CurveFit]
) -> LearningPoint:
    def score(rows: Ints, given: Predictions) -> float:
        return metric.of(data.train.y[rows], given, len(data.labels))

    held = [score(fold.held, fit.held) for fold, fit in zip(folds, fits, strict=True)]
    return LearningPoint(
        round(np.mean([fit.rows for fit in fits])),
        mean_of_folds([score(*fit.seen) for fit in fits]),
        mean_of_folds(held),
        (float(np.fmin.reduce(held)), float(np.fmax.reduce(held))),
    )
