"""Chooses the threshold that costs or a target recall call for, and applies it."""

from dataclasses import dataclass, replace

import numpy as np

from vaultgen.arrays import Bools, Floats, Ints
from vaultgen.evaluation.fitting.fits import Predictions, Units
from vaultgen.evaluation.formulas import decision
from vaultgen.evaluation.metrics.scores import Scores, curve
from vaultgen.evaluation.thresholds.sweep import round_below
from vaultgen.settings import Costs, LabelMetric


@dataclass(frozen=True)
class ThresholdGoal:
    """What a threshold is chosen for: the lowest cost, a target recall, or both.

    With both, it is the cheapest threshold among those that reach the recall.
    """

    costs: Costs | None
    target_recall: float | None


def choose_threshold(
    truth: Bools, scores: Floats, probabilities: bool, goal: ThresholdGoal
) -> float:
    """The threshold that best meets the goal on these rows, rounded to be no row's score."""
    levels = np.unique(scores)[::-1]
    tp, fp = (len(s) - np.searchsorted(np.sort(s), levels) for s in (scores[truth], scores[~truth]))
    positives = int(truth.sum())
    # Rounding must not ask for a row more than the share does.
    allowed = tp >= (goal.target_recall or 0) * positives - 1e-9
    if goal.costs is None:
        return round_below(levels[np.argmax(allowed)], scores, probabilities)
    cost = np.where(
        allowed, goal.costs.miss * (positives - tp) + goal.costs.false_alarm * fp, np.inf
    )
    if goal.target_recall is None and goal.costs.miss * positives <= cost.min():
        return float(np.floor(levels[0]) + 1)  # Flags nothing.
    return round_below(levels[np.argmin(cost)], scores, probabilities)


def threshold_for(
    truth: Ints, given: Predictions, positive: int, goal: ThresholdGoal
) -> float | None:
    """Like `choose_threshold`. None if there are no scores, or the rows are all on one side."""
    wanted = truth == positive
    if given.scores is None or wanted.all() or not wanted.any():
        return None
    return choose_threshold(wanted, given.scores[:, positive], given.probabilities, goal)


def in_units(predictions: Predictions, own: Units | None, wanted: Units | None) -> Predictions:
    """One fit's decision scores, shifted and stretched to the mean and spread of another's.

    Such scores have no fixed unit: SGD's can be several times as wide after fewer rows.
    """
    if own is None or wanted is None or predictions.scores is None:
        return predictions
    standard = (predictions.scores - own.centre) / own.spread
    return replace(predictions, scores=wanted.centre + wanted.spread * standard)


def best_threshold_score(truth: Bools, scores: Floats, metric: LabelMetric) -> float:
    """The metric's highest value at any threshold on these rows."""
    line = curve(truth, scores)
    assert line, "the folds hold both classes"
    cells = np.c_[line.negatives - line.fp, line.fp, line.positives - line.tp, line.tp]
    return max(Scores(each.reshape(2, 2)).metric(metric) for each in cells)


def decide(predictions: Predictions, positive: int, threshold: float | None) -> Predictions:
    """Predicts the positive class from the threshold up, and below it the likeliest other class.

    Without a threshold, the predictions are unchanged.
    """
    scores = predictions.scores
    if threshold is None or scores is None:
        return predictions
    others = np.where(np.arange(scores.shape[1]) == positive, -np.inf, scores).argmax(axis=1)
    predicted = np.where(decision(scores[:, positive], threshold), positive, others)
    return replace(predictions, predicted=predicted)
