"""Scores the candidates of a search, and picks one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.metrics.metric import Metric
from vaultgen.evaluation.thresholds.choice import ThresholdGoal, choose_threshold, decide
from vaultgen.evaluation.uncertainty.intervals import Estimate, estimate
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign

_ROUNDING = 1e-12  # Equal scores can differ by this, when summed in another order.


@dataclass(frozen=True)
class Criterion:
    """The metric that a search optimises, and what it takes to compute it."""

    metric: Metric
    classes: int
    recall: float | None = None  # That a threshold must reach.

    def predictions(self, truth: Ints, given: Predictions) -> Predictions:
        """The predictions to score: for cost, those at the best threshold; otherwise `given`."""
        metric, wanted = self.metric, truth == self.metric.positive
        if metric.name != "cost" or given.scores is None or wanted.all() or not wanted.any():
            return given
        scores, goal = given.scores[:, metric.positive], ThresholdGoal(metric.costs, self.recall)
        threshold = choose_threshold(wanted, scores, given.probabilities, goal)
        return decide(given, metric.positive, threshold)


def candidate_score(criterion: Criterion, truth: Ints, given: Predictions) -> float:
    return criterion.metric.of(truth, criterion.predictions(truth, given), criterion.classes)


def candidate_estimate(
    criterion: Criterion, design: SamplingDesign, given: Predictions
) -> Estimate:
    return estimate(design, criterion.metric, criterion.predictions(design.truth, given))


def leaders(scores: Sequence[float], sign: int) -> list[int]:
    """The positions of the best score, in order. NaN is the worst."""
    merits = np.nan_to_num(sign * np.array(scores, dtype=float), nan=-np.inf, neginf=-np.inf)
    return [int(at) for at in np.flatnonzero(merits >= merits.max() - _ROUNDING)]
