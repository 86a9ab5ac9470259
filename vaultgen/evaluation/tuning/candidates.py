"""Scores the candidates of a search, and picks one."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.fitting.fits import Predictions, Scored
from vaultgen.evaluation.metrics.metric import Metric
from vaultgen.evaluation.metrics.scores import out_of_fold
from vaultgen.evaluation.thresholds.choice import ThresholdGoal, decide, in_units, threshold_for
from vaultgen.evaluation.uncertainty.folds import ROUNDING, fold_estimates, fold_score
from vaultgen.evaluation.uncertainty.intervals import Estimate


@dataclass(frozen=True)
class Criterion:
    """The metric that a search optimises, and what it takes to compute it."""

    metric: Metric
    recall: float | None = None  # That a threshold must reach.

    def predictions(self, data: Dataset, folds: Sequence[Scored]) -> list[Predictions]:
        """The predictions to score in each fold: for cost, those at the best single threshold."""
        if self.metric.name != "cost":
            return [given for given, _ in folds]
        parts = [in_units(*each, folds[0][1]) for each in folds]
        first_round = out_of_fold(data.folds, parts[: len(data.folds)])
        positive, goal = self.metric.positive, ThresholdGoal(self.metric.costs, self.recall)
        threshold = threshold_for(data.train.y[data.held], first_round, positive, goal)
        return [decide(part, positive, threshold) for part in parts]


def candidate_score(criterion: Criterion, data: Dataset, folds: Sequence[Scored]) -> float:
    """The mean score over `data.all_folds`."""
    return fold_score(data, criterion.metric, criterion.predictions(data, folds))


def candidate_estimates(
    criterion: Criterion, data: Dataset, candidates: Sequence[Sequence[Scored]]
) -> list[Estimate]:
    given = [criterion.predictions(data, folds) for folds in candidates]
    return fold_estimates(data, criterion.metric, given)


def leaders(scores: Sequence[float], sign: int) -> list[int]:
    """The positions of the best score, in order. NaN is the worst."""
    merits = np.nan_to_num(sign * np.array(scores, dtype=float), nan=-np.inf, neginf=-np.inf)
    return [int(at) for at in np.flatnonzero(merits >= merits.max() - ROUNDING)]
