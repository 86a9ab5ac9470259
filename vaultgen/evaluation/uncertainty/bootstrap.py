"""Intervals and paired differences for predictions that come without folds.

The rows are drawn with replacement, and every model is scored on the same draws. That measures the
luck of these rows, and not that of training.
"""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Bools, Floats, Ints
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.formulas import CONFIDENCE
from vaultgen.evaluation.metrics.metric import Metric, Statistic

RESAMPLES = 2000
_WEIGHTS_AT_ONCE = 2_000_000


class Bounded(NamedTuple):
    """A score, or the difference of two, with its percentile interval."""

    value: float
    low: float
    high: float


class Bootstrapped(NamedTuple):
    """Several models by one score."""

    scores: tuple[Bounded, ...]
    # The first model's score less the second's. Each interval allows for the number of pairs.
    differences: dict[tuple[int, int], Bounded]


def bootstrap(
    name: str, truth: Ints, models: Sequence[Predictions], classes: int, seed: int
) -> Bootstrapped:
    """`name` is a metric's or, with class 1 as the positive, `precision`, `recall` or `f1`."""
    statistics = [_statistic(name, truth, each, classes) for each in models]
    rows, random, batches = len(truth), np.random.default_rng(seed), []
    size = max(1, _WEIGHTS_AT_ONCE // rows)
    for done in range(0, RESAMPLES, size):
        drawn = random.integers(rows, size=(min(size, RESAMPLES - done), rows))
        weights = np.array([np.bincount(each, minlength=rows) for each in drawn], dtype=float)
        batches.append([statistic(weights) for statistic in statistics])
    draws = np.hstack(batches)
    values = [float(statistic(np.ones((1, rows)))[0]) for statistic in statistics]
    pairs = list(combinations(range(len(models)), 2))
    return Bootstrapped(
        tuple(map(_bounded, values, draws)),
        {
            (a, b): _bounded(values[a] - values[b], draws[a] - draws[b], len(pairs))
            for a, b in pairs
        },
    )


def _bounded(value: float, draws: Floats, comparisons: int = 1) -> Bounded:
    defined, tail = draws[np.isfinite(draws)], (1 - CONFIDENCE) / 2 / comparisons
    low, high = np.quantile(defined, [tail, 1 - tail]).tolist() if len(defined) else (value, value)
    return Bounded(value, low, high)


def _statistic(name: str, truth: Ints, predictions: Predictions, classes: int) -> Statistic:
    real, called = truth == 1, predictions.predicted == 1
    match name:
        case "precision":
            return _ratio(real & called, called)
        case "recall":
            return _ratio(real & called, real)
        case "f1":
            return _ratio(2.0 * (real & called), 1.0 * real + called)
    return Metric(name).statistic(truth, predictions, classes)  # type: ignore[arg-type]


def _ratio(part: Floats | Bools, whole: Floats | Bools) -> Statistic:
    def statistic(weights: Floats) -> Floats:
        below = weights @ whole
        return np.asarray(weights @ part / np.where(below > 0, below, np.nan))

    return statistic
