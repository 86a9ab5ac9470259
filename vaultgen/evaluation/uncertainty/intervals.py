"""Confidence intervals of scores and of their differences. docs/findings.md has the method."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

import numpy as np

from vaultgen.arrays import Array, Floats, Ints
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.formulas import critical_t, critical_z, noise_margin
from vaultgen.evaluation.metrics.metric import Metric, Statistic
from vaultgen.evaluation.uncertainty.resampling import FEWEST, SamplingDesign
from vaultgen.settings import LabelMetric

Direction = Literal["higher", "lower", "tie"]


@dataclass(frozen=True)
class Noise:
    """What all estimates by one metric on one sampling design share."""

    sign: int  # 1 if higher is better.
    inflation: float
    freedom: float
    step: float  # What one row's prediction adds to the score.
    resolution: float  # A gap that could hide among rows which show none.
    unit: str
    doubt: str  # Why it cannot be measured, or nothing.


@dataclass(frozen=True, eq=False)
class Estimate:
    """A score with its interval, and the resamples that pair it with another on the same rows."""

    value: float
    interval: tuple[float, float]
    draws: Floats  # In each resample.
    folds: Floats  # NaN where a fold leaves it undefined.
    noise: Noise
    sturdy: "Estimate | None" = None  # Without the classes too small to judge, if there are any.


@dataclass(frozen=True)
class Difference:
    """The first score less the second, and how far noise alone could take that."""

    first: float
    second: float
    margin: float
    sign: int = 1
    doubt: str = ""  # Why no gap could count here. The margin then covers the gap.
    resolution: float = 0.0

    @property
    def gap(self) -> float:
        return self.first - self.second

    @property
    def size(self) -> float:
        return abs(self.gap)

    @property
    def lead(self) -> float:
        """Positive if the first is the better."""
        return self.sign * self.gap

    @property
    def verdict(self) -> Direction:
        if not self.size > self.margin:
            return "tie"
        return "higher" if self.gap > 0 else "lower"


@dataclass(frozen=True)
class Comparison:
    """The scores of several models on the same rows, and the difference of each pair."""

    scores: tuple[float, ...]
    intervals: tuple[tuple[float, float], ...]  # Of each score by itself.
    pairs: dict[tuple[int, int], Difference]  # Each allows for the number of pairs.
    sign: int = 1

    @property
    def best(self) -> int:
        return int(np.argmax(self.sign * np.array(self.scores)))

    def between(self, first: int, second: int) -> Difference:
        pair = self.pairs.get((min(first, second), max(first, second)), Difference(0, 0, 0))
        return replace(pair, first=self.scores[first], second=self.scores[second])


def estimate(design: SamplingDesign, metric: Metric, predictions: Predictions) -> Estimate:
    """The score of these predictions, with its bootstrap interval."""
    statistic = metric.statistic(design.truth, predictions, design.classes)
    return estimates(design, metric, [statistic])[0]


def estimates(
    design: SamplingDesign, metric: Metric, statistics: Sequence[Statistic]
) -> list[Estimate]:
    """An estimate of each statistic of the design's rows. They are in the units of `metric`."""
    whole = _estimates(design, metric, statistics, np.ones(len(design.truth)))
    if design.sturdy.all() or whole[0].noise.doubt or not metric.by_class:
        return whole
    sturdy = _estimates(design, metric, statistics, design.sturdy)
    return [replace(each, sturdy=part) for each, part in zip(whole, sturdy, strict=True)]


def _estimates(
    design: SamplingDesign, metric: Metric, statistics: Sequence[Statistic], counted: Array
) -> list[Estimate]:
    freedom, error_cost = design.freedom(metric.by_class), metric.error_cost
    noise = Noise(
        metric.sign,
        design.inflation,
        freedom,
        error_cost / len(design.truth),
        3 * error_cost / (freedom + 1),  # What n trials never show may happen 3 times in n.
        design.unit,
        design.doubt(metric.by_class),
    )
    # A class too small to judge would swing the few folds that happen to hold it.
    folds = (design.folds == np.unique(design.folds)[:, None]) * design.sturdy.astype(float)
    batches = [[each(batch * counted) for each in statistics] for batch in design.resamples()]
    found = []
    for statistic, draws in zip(statistics, np.hstack(batches), strict=True):
        value = float(statistic(counted[None].astype(float))[0])
        draws = np.where(np.isnan(draws), value, draws)
        found.append(
            Estimate(value, _interval(value, draws, freedom), draws, statistic(folds), noise)
        )
    return found


def _interval(value: float, draws: Floats, freedom: float) -> tuple[float, float]:
    """The middle of the resampled values, and more of them where the units are few."""
    from scipy.special import ndtr

    tail = float(ndtr(-critical_t(freedom, 1) * (1 + 1 / freedom) ** 0.5))
    low, high = np.quantile(draws, [tail, 1 - tail]).tolist()
    return min(low, value), max(high, value)


def contrast(first: Estimate, second: Estimate, comparisons: int = 1) -> Difference:
    """The paired difference of two estimates, with a margin that allows for `comparisons`."""
    noise, folds = first.noise, first.folds - second.folds
    margin = noise_margin(
        first.draws - second.draws,
        folds[np.isfinite(folds)],
        noise.inflation,
        critical_t(noise.freedom, comparisons),
        noise.step,
    )
    found = Difference(first.value, second.value, margin, noise.sign, noise.doubt, noise.resolution)
    if first.sturdy and second.sturdy and found.verdict != "tie":
        without = contrast(first.sturdy, second.sturdy, comparisons)
        if without.verdict != found.verdict:
            doubt = f"the gap rests on classes with fewer than {FEWEST} {noise.unit}s"
            found = replace(found, doubt=doubt)
    return replace(found, margin=max(margin, found.size)) if found.doubt else found


def contrast_with_baseline(model: Estimate, baseline: Estimate, comparisons: int = 1) -> Difference:
    """Like `contrast`, against a baseline that ignores what `model` uses, such as the dummy.

    If that holds no information, no luck in training can make a fit better on unseen rows. So folds
    that disagree on the size of the gap do not widen the margin.
    """

    def unfolded(each: Estimate) -> Estimate:
        return replace(each, folds=np.zeros(0), sturdy=each.sturdy and unfolded(each.sturdy))

    return contrast(unfolded(model), unfolded(baseline), comparisons)


def compare(compared: Sequence[Estimate]) -> Comparison:
    """Compares every pair of the estimates."""
    pairs = list(combinations(range(len(compared)), 2))
    return Comparison(
        tuple(each.value for each in compared),
        tuple(each.interval for each in compared),
        {(a, b): contrast(compared[a], compared[b], len(pairs)) for a, b in pairs},
        compared[0].noise.sign,
    )


def compare_predictions(
    design: SamplingDesign, answers: Sequence[Ints], name: LabelMetric
) -> Comparison:
    """Compares several models by the classes that they predict for the design's rows."""
    metric = Metric(name)
    classes = max(design.classes, *(int(each.max()) + 1 for each in answers))
    given = (Predictions(each.astype(int), None, False) for each in answers)
    return compare(
        estimates(design, metric, [metric.statistic(design.truth, g, classes) for g in given])
    )


def difference(
    design: SamplingDesign, first: Ints, second: Ints, metric: LabelMetric
) -> Difference:
    """The paired difference between two models, by the classes that they predict."""
    return compare_predictions(design, [first, second], metric).between(0, 1)


def share_interval(hits: Array | int, rows: Array | int) -> tuple[Floats, Floats]:
    """Wilson's interval for a share, which stays sensible for few rows and at 0 and 1."""
    z = critical_z(1)
    half = z * np.sqrt(hits * (rows - hits) / rows + z**2 / 4)
    middle, whole = hits + z**2 / 2, rows + z**2
    # Rounding must not leave a share of exactly 0 or 1 outside its own interval.
    low, high = (middle - half) / whole, (middle + half) / whole
    return np.where(hits == 0, 0.0, low), np.where(hits == rows, 1.0, high)
