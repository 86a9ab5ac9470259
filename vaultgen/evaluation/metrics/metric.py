"""The metrics that rank models, worked out for many weightings of the same rows at once."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from vaultgen.arrays import Bools, Floats, Ints
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.metrics.formulas import ratio
from vaultgen.settings import Costs, LabelMetric, MetricName

RARE = 0.2  # A positive class with a smaller share of the rows is ranked by average precision.
_TITLES = {"f1_macro": "macro F1", "roc_auc": "ROC AUC"}

# Takes one row of weights for each resample, and gives a value for each.
Statistic = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Metric:
    """A metric, with what it needs to know of the problem."""

    name: MetricName
    positive: int = 1
    costs: Costs | None = None

    @property
    def title(self) -> str:
        return _TITLES.get(self.name, self.name.replace("_", " "))

    @property
    def sign(self) -> int:
        """1 if higher is better, and -1 if lower is."""
        return -1 if self.name in ("cost", "log_loss") else 1

    @property
    def perfect(self) -> float:
        """The best possible value."""
        return float(self.sign > 0)

    @property
    def rank_based(self) -> bool:
        """Whether it depends only on the order of the scores."""
        return self.name in ("roc_auc", "average_precision")

    @property
    def uses_labels(self) -> bool:
        """Whether it scores what `predict` returns, and so depends on the default threshold."""
        return self.sign > 0 and not self.rank_based

    @property
    def label_metric(self) -> LabelMetric:
        """The name of a metric that needs only predicted labels: this one, if it does."""
        return self.name if self.name in ("accuracy", "f1_macro") else "balanced_accuracy"

    @property
    def by_class(self) -> bool:
        """Whether a small class counts as much as a large one."""
        return self.name not in ("accuracy", "log_loss")

    @property
    def error_cost(self) -> float:
        """What one mistake counts: the smaller of the two costs, or 1."""
        costs = self.costs if self.name == "cost" else None
        return min(costs.miss, costs.false_alarm) if costs else 1.0

    def applies_to(self, predictions: Predictions) -> bool:
        """Whether it can score these predictions: log loss needs probabilities."""
        return predictions.probabilities or self.name != "log_loss"

    def of(self, truth: Ints, predictions: Predictions, classes: int) -> float:
        """The metric's value. NaN where it is undefined, as ROC AUC is for one class."""
        return float(self.statistic(truth, predictions, classes)(np.ones((1, len(truth))))[0])

    def statistic(self, truth: Ints, predictions: Predictions, classes: int) -> Statistic:
        """The metric as a function of the rows' weights, for scoring many resamples at once."""
        predicted = predictions.predicted
        if self.uses_labels and self.by_class:
            return _by_class(truth, predicted, classes, self.name == "f1_macro")
        if self.name == "accuracy":
            return mean_of(truth == predicted)
        if self.name == "cost":
            assert self.costs, "the settings refuse this metric without them"
            return mean_of(cost_of(truth == self.positive, predicted == self.positive, self.costs))
        # A model that gives only labels scores 1 for its answer, and 0 for the other classes.
        scores = np.eye(classes)[predicted] if predictions.scores is None else predictions.scores
        if self.name == "log_loss":
            given = scores[np.arange(len(truth)), truth]
            return mean_of(-np.log(np.maximum(given, np.finfo(float).eps)))
        asked = [self.positive] if classes == 2 else np.unique(truth).tolist()
        areas = [_area(truth == at, scores[:, at], self.name == "roc_auc") for at in asked]
        return lambda weights: mean_where_defined(np.array([area(weights) for area in areas]))


def choose_metric(
    name: MetricName | Literal["auto"], data: Dataset, positive: int, costs: Costs | None
) -> Metric:
    """The metric of that name or, for "auto", the one that suits the data and the costs."""
    if name == "auto":
        name = "cost" if costs else suited_metric(data, positive)
    return Metric(name, positive, costs if name == "cost" else None)


def suited_metric(data: Dataset, positive: int) -> MetricName:
    """The metric that "auto" chooses when there are no costs."""
    if len(data.labels) > 2:
        return "balanced_accuracy"
    return "average_precision" if data.counts[positive] < RARE * len(data.train) else "roc_auc"


def cost_of(truth: Bools, flagged: Bools, costs: Costs) -> Floats:
    """The cost of each row's prediction."""
    return np.asarray(costs.miss * (truth & ~flagged) + costs.false_alarm * (flagged & ~truth))


def mean_of(values: Floats | Bools) -> Statistic:
    """The weighted mean of the values, as a function of the weights."""
    numbers = values.astype(float)
    return lambda weights: _share(weights @ numbers, weights.sum(axis=1))


def _share(part: Floats, whole: Floats) -> Floats:
    return np.where(whole > 0, ratio(part, whole), np.nan)


def _by_class(truth: Ints, predicted: Ints, classes: int, f1: bool) -> Statistic:
    """Macro F1 or, without `f1`, balanced accuracy."""
    are, called = np.eye(classes)[truth], np.eye(classes)[predicted]
    hits, whole = (2 * are * called, are + called) if f1 else (are * called, are)

    def statistic(weights: Floats) -> Floats:
        rows = weights @ whole
        return _share(ratio(weights @ hits, rows).sum(axis=1), (rows > 0).sum(axis=1))

    return statistic


def _area(truth: Bools, scores: Floats, roc: bool) -> Statistic:
    """ROC AUC or, without `roc`, average precision.

    Both grow only at a positive row, so it is enough to know what outranks each of those.
    """
    order = np.argsort(-scores, kind="stable")
    positives, negatives = order[truth[order]], order[~truth[order]]
    own = -scores[positives]
    peers = np.searchsorted(own, own, "right")
    above, level = (np.searchsorted(-scores[negatives], own, side) for side in ("left", "right"))

    def statistic(weights: Floats) -> Floats:
        tp, fp = (
            np.pad(weights[:, rows].cumsum(axis=1), [(0, 0), (1, 0)])
            for rows in (positives, negatives)
        )
        if roc:
            heights = 1 - ratio(fp[:, above] + fp[:, level], 2 * fp[:, -1:])
        else:
            heights = ratio(tp[:, peers], tp[:, peers] + fp[:, level])
        return _share((weights[:, positives] * heights).sum(axis=1), tp[:, -1] * (fp[:, -1] > 0))

    return statistic


def mean_where_defined(values: Floats) -> Floats:
    """The mean of each column, without its NaNs. NaN for a column that has nothing else."""
    return _share(np.nansum(values, axis=0), np.isfinite(values).sum(axis=0))
