"""Scores and curves, worked out from finished predictions."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Array, Bools, Floats, Ints
from vaultgen.data.dataset import Fold
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.settings import LabelMetric

CURVE_POINTS = 400


def ratio(part: Array | float, whole: Array | float) -> Floats:
    """`part / whole`, or 0 where there is no whole, as in scikit-learn."""
    return np.asarray(np.divide(part, np.where(np.asarray(whole) == 0, 1, whole)))


@dataclass(frozen=True)
class Scores:
    """All that follows from a confusion matrix. Rows are true classes."""

    confusion: Ints

    @classmethod
    def of(cls, truth: Ints, predicted: Ints, classes: int) -> "Scores":
        cells = np.bincount(truth.astype(int) * classes + predicted, minlength=classes**2)
        return cls(cells.reshape(classes, classes))

    @property
    def rows(self) -> int:
        return int(self.confusion.sum())

    @property
    def correct(self) -> int:
        return int(self.confusion.trace())

    @property
    def errors(self) -> int:
        return self.rows - self.correct

    @property
    def support(self) -> Ints:
        return np.asarray(self.confusion.sum(axis=1))

    @property
    def predicted_counts(self) -> Ints:
        """How often each class was predicted. Where never, its precision is undefined."""
        return np.asarray(self.confusion.sum(axis=0))

    @property
    def precision(self) -> Floats:
        return ratio(self.confusion.diagonal(), self.predicted_counts)

    @property
    def recall(self) -> Floats:
        return ratio(self.confusion.diagonal(), self.support)

    @property
    def f1(self) -> Floats:
        return ratio(2 * self.confusion.diagonal(), self.support + self.predicted_counts)

    @property
    def accuracy(self) -> float:
        return self.correct / self.rows

    @property
    def balanced_accuracy(self) -> float:
        return float(self.recall[self.support > 0].mean())

    @property
    def f1_macro(self) -> float:
        return float(self.f1[self.support + self.predicted_counts > 0].mean())

    @property
    def f1_weighted(self) -> float:
        return float(np.average(self.f1, weights=self.support))

    def metric(self, name: LabelMetric) -> float:
        return float(getattr(self, name))


class Counts(NamedTuple):
    """The four outcomes of a binary classifier. A rate with nothing to divide by is None."""

    tn: int
    fp: int
    fn: int
    tp: int

    @classmethod
    def of(cls, truth: Bools, predicted: Bools) -> "Counts":
        return cls(*np.bincount(2 * truth.astype(int) + predicted, minlength=4).tolist())

    @property
    def rows(self) -> int:
        return sum(self)

    @property
    def positives(self) -> int:
        return self.tp + self.fn

    @property
    def negatives(self) -> int:
        return self.tn + self.fp

    @property
    def accuracy(self) -> float:
        return (self.tp + self.tn) / self.rows

    @property
    def precision(self) -> float | None:
        return self.tp / (self.tp + self.fp) if self.tp + self.fp else None

    @property
    def recall(self) -> float | None:
        return self.tp / self.positives if self.positives else None

    @property
    def false_positive_rate(self) -> float | None:
        return self.fp / self.negatives if self.negatives else None

    @property
    def f1(self) -> float | None:
        total = 2 * self.tp + self.fp + self.fn
        return 2 * self.tp / total if total else None


@dataclass(frozen=True)
class Curve:
    """Exact counts at falling thresholds, thinned for drawing. The areas use every row."""

    thresholds: Floats
    tp: Ints  # Positives whose score is at least the threshold.
    fp: Ints
    roc_auc: float
    average_precision: float

    @property
    def positives(self) -> int:
        return int(self.tp[-1])

    @property
    def negatives(self) -> int:
        return int(self.fp[-1])

    @property
    def prevalence(self) -> float:
        return self.positives / (self.positives + self.negatives)

    @property
    def recall(self) -> Floats:
        return self.tp / self.positives

    @property
    def precision(self) -> Floats:
        return np.asarray(self.tp / (self.tp + self.fp))

    @property
    def false_positive_rate(self) -> Floats:
        return self.fp / self.negatives


def curve(
    truth: Bools, scores: Floats, points: int | None = CURVE_POINTS, copies: Ints | None = None
) -> Curve | None:
    """None if the rows hold only one of the two classes. A row counts as so many `copies`."""
    from sklearn import metrics

    if truth.all() or not truth.any():
        return None
    _, fp, _, tp, thresholds = metrics.confusion_matrix_at_thresholds(
        truth, scores, sample_weight=copies
    )
    keep = np.arange(len(tp))
    if points and len(tp) > points:
        # Even steps along both curves, so that neither loses a corner.
        path = np.column_stack([tp / tp[-1], fp / fp[-1], tp / (tp + fp)])
        length = np.cumsum(np.abs(np.diff(path, axis=0, prepend=path[:1])).sum(axis=1))
        keep = np.unique(np.searchsorted(length, np.linspace(0, length[-1], points)))
    return Curve(
        thresholds[keep],
        tp[keep].astype(int),
        fp[keep].astype(int),
        float(metrics.roc_auc_score(truth, scores, sample_weight=copies)),
        float(metrics.average_precision_score(truth, scores, sample_weight=copies)),
    )


def out_of_fold(folds: Sequence[Fold], parts: Sequence[Predictions]) -> Predictions:
    """The folds' predictions joined, in the order of `Dataset.held`."""
    order = np.argsort(np.concatenate([fold.held for fold in folds]))
    predicted = np.concatenate([part.predicted for part in parts])[order]
    scores = [part.scores for part in parts if part.scores is not None]
    joined = np.concatenate(scores)[order] if scores else None
    return Predictions(predicted, joined, parts[0].probabilities)
