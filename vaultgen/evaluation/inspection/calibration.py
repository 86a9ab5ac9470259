"""Whether probabilities come true: reliability curves and Brier scores."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from vaultgen.arrays import Bools, Floats, Ints
from vaultgen.evaluation.formulas import brier
from vaultgen.evaluation.inspection.aggregates import MIN_PUBLIC_ROWS
from vaultgen.evaluation.metrics.metric import Metric, mean_of
from vaultgen.evaluation.uncertainty.intervals import (
    Comparison,
    Difference,
    Estimate,
    compare,
    contrast,
    estimates,
)
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign
from vaultgen.evaluation.uncertainty.shares import share_bounds

BINS = 10
SURE = 0.99
FAIRLY_SURE = 0.9


class Sure(NamedTuple):
    """The answers of one kind, yes or no, that were given a probability of at least SURE."""

    given: int
    wrong: int
    overconfident: bool  # Whether they are wrong more often than they allow, beyond noise.

    @classmethod
    def of(cls, wrong: Bools, units: Ints) -> "Sure":
        repeated = len(np.unique(units[wrong])) > 1  # The interval is too narrow for one event.
        beyond = repeated and share_bounds(wrong, units)[0] > 1 - SURE
        return cls(len(wrong), int(wrong.sum()), beyond)


class Leaning(NamedTuple):
    """The samples that were given a probability between a half and FAIRLY_SURE."""

    promised: float  # Their mean probability.
    right: float  # The share of them that is positive.
    timid: bool  # Whether that is more than was promised, beyond noise.

    @classmethod
    def of(cls, probabilities: Floats, truth: Bools, units: Ints) -> "Leaning":
        leans = (probabilities > 0.5) & (probabilities < FAIRLY_SURE)
        if leans.sum() < MIN_PUBLIC_ROWS:
            return cls(0, 0, False)
        promised, right = float(probabilities[leans].mean()), truth[leans]
        return cls(promised, float(right.mean()), share_bounds(right, units[leans])[0] > promised)


class Reliability(NamedTuple):
    """The arrays have one entry for each bin that is not empty."""

    promised: Floats  # The mean probability.
    positives: Ints
    rows: Ints
    bounds: Floats  # The two ends of the interval of the observed share.
    brier: float
    sure_yes: Sure
    sure_no: Sure
    leaning: Leaning

    @property
    def temper(self) -> Literal["overconfident", "timid", ""]:
        if self.sure_yes.overconfident or self.sure_no.overconfident:
            return "overconfident"
        # A model that promises too few positives at both ends is not timid, but merely low.
        return "timid" if self.leaning.timid and self.observed[0] <= self.promised[0] else ""

    @property
    def visible_temper(self) -> str:
        """The temper, if the curve shows it. Sure answers can fail too seldom to move a dot."""
        miss = np.where(self.promised > 0.5, 1, -1) * (self.promised - self.observed)
        shown = ((miss > 1 / BINS) & ~self.holds).any()
        return "" if self.temper == "overconfident" and not shown else self.temper

    @property
    def looks_diagonal(self) -> bool:
        """Whether nearly all answers lie in the two end bins, and those close to the diagonal."""
        ends = (self.promised < 1 / BINS) | (self.promised > 1 - 1 / BINS)
        close = np.abs(self.observed - self.promised)[ends] < 1 / BINS
        return bool(self.rows[ends].sum() > 0.95 * self.rows.sum() and close.all())

    def public(self) -> "Reliability":
        """Without the bins that hold so few rows that they could tell of one."""
        kept = self.rows >= MIN_PUBLIC_ROWS
        promised, positives, rows = self.promised[kept], self.positives[kept], self.rows[kept]
        return self._replace(
            promised=promised, positives=positives, rows=rows, bounds=self.bounds[kept]
        )

    @property
    def observed(self) -> Floats:
        return np.asarray(self.positives / self.rows)

    @property
    def holds(self) -> Bools:
        """Whether each bin's outcome is within noise of its promise."""
        low, high = self.bounds.T
        return np.asarray((low <= self.promised) & (self.promised <= high))


def reliability(design: SamplingDesign, probabilities: Floats) -> Reliability:
    truth, units = design.truth == 1, design.units
    yes, no = probabilities >= SURE, 1 - probabilities >= SURE
    bins = np.searchsorted(np.linspace(0, 1, BINS + 1)[1:-1], probabilities)
    _, place, rows = np.unique(bins, return_inverse=True, return_counts=True)
    return Reliability(
        np.bincount(place, probabilities) / rows,
        np.bincount(place, truth).astype(int),
        rows,
        np.array([share_bounds(truth[bins == at], units[bins == at]) for at in np.unique(bins)]),
        brier(truth, probabilities),
        Sure.of(~truth[yes], units[yes]),
        Sure.of(truth[no], units[no]),
        Leaning.of(probabilities, truth, units),
    )


def compare_brier(design: SamplingDesign, forecasts: Sequence[Floats]) -> Comparison:
    return compare(_briers(design, forecasts))


def against_blind(design: SamplingDesign, best: Floats, blind: Floats, rivals: int) -> Difference:
    """Of the best of so many forecasts, against one that ignores the features."""
    ours, theirs = _briers(design, [best, blind])
    return contrast(ours, theirs, max(1, rivals))


def _briers(design: SamplingDesign, forecasts: Sequence[Floats]) -> list[Estimate]:
    errors = [mean_of((each - design.truth) ** 2) for each in forecasts]
    # Like log loss, it is a mean over the rows in which lower is better.
    return estimates(design, Metric("log_loss"), errors)
