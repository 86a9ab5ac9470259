"""Confidence intervals of scores, and the noise margins of their differences."""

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
    """What all estimates by one metric on the same rows and folds share."""

    sign: int  # 1 if higher is better.
    factor: float  # Turns the variance of the draws into that of the score.
    freedom: float
    step: float  # Added to each margin.
    resolution: float  # A gap that could hide among rows which show none.
    doubt: str  # Why it cannot be measured, or nothing.
    resampled: bool = True  # Whether the draws are a bootstrap's, or the scores of the folds.

    @classmethod
    def of(cls, design: SamplingDesign, metric: Metric) -> "Noise":
        """That of a bootstrap. Its step is one row's worth, so that a handful proves nothing."""
        freedom, cost = design.freedom(metric.by_class), metric.error_cost
        resolution = 3 * cost / (freedom + 1)  # What n trials never show may happen 3 times in n.
        step, doubt = cost / len(design.truth), design.doubt(metric.by_class)
        if metric.uses_labels and metric.by_class:  # A class of a few rows hides its own luck.
            step += float(np.mean(design.sizes[design.sizes > 0] < FEWEST))
        return cls(metric.sign, design.inflation, freedom, step, resolution, doubt)


@dataclass(frozen=True, eq=False)
class Estimate:
    """A score with its interval, and the draws that pair it with another on the same rows."""

    value: float
    interval: tuple[float, float]
    draws: Floats  # The score in each fold, or in each resample.
    noise: Noise


@dataclass(frozen=True)
class Difference:
    """The first score less the second, and how far noise alone could take that."""

    first: float
    second: float
    margin: float
    sign: int = 1
    doubt: str = ""  # Why no gap could count here. The margin then covers the gap.
    resolution: float = 0.0
    comparisons: float = 1  # That the margin allows for.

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
    pairs: dict[tuple[int, int], Difference]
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
    noise, once = Noise.of(design, metric), np.ones((1, len(design.truth)))
    batches = [[each(batch) for each in statistics] for batch in design.resamples()]
    found = []
    for statistic, draws in zip(statistics, np.hstack(batches), strict=True):
        value = float(statistic(once)[0])
        draws = np.where(np.isnan(draws), value, draws)
        found.append(Estimate(value, _interval(value, draws, noise.freedom), draws, noise))
    return found


def _interval(value: float, draws: Floats, freedom: float) -> tuple[float, float]:
    """The middle of the resampled values, and more of them where the units are few."""
    from scipy.special import ndtr

    tail = float(ndtr(-critical_t(freedom, 1) * (1 + 1 / freedom) ** 0.5))
    low, high = np.quantile(draws, [tail, 1 - tail]).tolist()
    return min(low, value), max(high, value)


def contrast(first: Estimate, second: Estimate, comparisons: float = 1) -> Difference:
    """The paired difference of two estimates, with a margin that allows for `comparisons`."""
    noise = first.noise
    t = critical_t(noise.freedom, comparisons)
    margin = noise_margin(first.draws - second.draws, noise.factor, t, noise.step)
    if noise.doubt:
        margin = max(margin, abs(first.value - second.value))
    return Difference(
        first.value, second.value, margin, noise.sign, noise.doubt, noise.resolution, comparisons
    )


def leads_over(
    first: Estimate, others: Sequence[Estimate], one_sided: bool = False
) -> list[Difference]:
    """The first estimate against each of the others, with Holm's correction for their number.

    The clearest lead must allow for all the comparisons, and each that holds leaves one fewer. If
    only a lead of the first is of interest, each comparison spends half of the risk.
    """

    def clearness(at: int) -> float:
        alone = contrast(first, others[at])
        return alone.lead / (alone.margin or 1)

    found, left = {}, len(others)
    for at in sorted(range(len(others)), key=clearness, reverse=True):
        found[at] = contrast(first, others[at], max(1, left / 2) if one_sided else left)
        left -= found[at].lead > found[at].margin
    return [found[at] for at in range(len(others))]


def compare(compared: Sequence[Estimate]) -> Comparison:
    """Compares the best estimate with each other one. Other pairs get the widest such margin."""
    scores, intervals = zip(*((each.value, each.interval) for each in compared), strict=True)
    found = Comparison(scores, intervals, {}, compared[0].noise.sign)
    best, rivals = found.best, [at for at in range(len(compared)) if at != found.best]
    pairs = {
        (a, b): contrast(compared[a], compared[b], len(rivals)) for a, b in combinations(rivals, 2)
    }
    leads = leads_over(compared[best], [compared[at] for at in rivals])
    for at, lead in zip(rivals, leads, strict=True):
        pairs[min(best, at), max(best, at)] = lead
    return replace(found, pairs=pairs)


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
