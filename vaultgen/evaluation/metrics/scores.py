"""Scores and curves, worked out from finished predictions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Bools, Floats, Ints
from vaultgen.data.dataset import Fold
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.metrics import formulas
from vaultgen.settings import LabelMetric

CURVE_POINTS = 400


@dataclass(frozen=True)
class Scores:
    """A confusion matrix, with the scores that follow from it. Rows are true classes."""

    confusion: Ints

    @classmethod
    def of(cls, truth: Ints, predicted: Ints, classes: int) -> "Scores":
        return cls(formulas.confusion_matrix(truth, predicted, classes))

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
    def _tp(self) -> Ints:
        """For each class against the rest, as are `_fp` and `_fn`."""
        return self.confusion.diagonal()

    @property
    def _fp(self) -> Ints:
        return self.predicted_counts - self._tp

    @property
    def _fn(self) -> Ints:
        return self.support - self._tp

    @property
    def precision(self) -> Floats:
        return formulas.precision(self._tp, self._fp)

    @property
    def recall(self) -> Floats:
        return formulas.recall(self._tp, self._fn)

    @property
    def f1(self) -> Floats:
        return formulas.f1_from_counts(self._tp, self._fp, self._fn)

    @property
    def accuracy(self) -> float:
        return formulas.accuracy(self.correct, self.rows)

    @property
    def balanced_accuracy(self) -> float:
        present = self.support > 0
        return formulas.balanced_accuracy(self._tp[present], self.support[present])

    @property
    def f1_macro(self) -> float:
        return formulas.macro_average(self.f1[self.support + self.predicted_counts > 0])

    @property
    def f1_weighted(self) -> float:
        return formulas.weighted_average(self.f1, self.support)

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
        return cls(*formulas.confusion_matrix(truth, predicted, 2).ravel().tolist())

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
        return formulas.accuracy(self.tp + self.tn, self.rows)

    @property
    def precision(self) -> float | None:
        return float(formulas.precision(self.tp, self.fp)) if self.tp + self.fp else None

    @property
    def recall(self) -> float | None:
        return float(formulas.recall(self.tp, self.fn)) if self.positives else None

    @property
    def false_positive_rate(self) -> float | None:
        return float(formulas.false_positive_rate(self.fp, self.tn)) if self.negatives else None

    @property
    def f1(self) -> float | None:
        score = formulas.f1_from_counts(self.tp, self.fp, self.fn)
        return float(score) if self.tp + self.fp + self.fn else None


@dataclass(frozen=True)
class Curve:
    """The ROC and precision-recall curves, as counts at falling thresholds.

    The points are thinned for drawing. The areas use every row.
    """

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
        return formulas.recall(self.tp, self.positives - self.tp)

    @property
    def precision(self) -> Floats:
        return formulas.precision(self.tp, self.fp)

    @property
    def false_positive_rate(self) -> Floats:
        return formulas.false_positive_rate(self.fp, self.negatives - self.fp)


def curve(
    truth: Bools, scores: Floats, points: int | None = CURVE_POINTS, copies: Ints | None = None
) -> Curve | None:
    """The curve of these scores, with about `points` points. `copies` weighs the rows.

    None if the rows hold only one of the two classes.
    """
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


def mean_of_folds(scores: Sequence[float] | Floats) -> float:
    """The mean of the scores that are defined. NaN if none is."""
    defined = np.asarray(scores)[np.isfinite(scores)]
    return float(defined.mean()) if len(defined) else np.nan


def placements(truth: Bools, scores: Floats) -> Floats:
    """Each row's score as the share of the negative rows that it outscores.

    The scores of two fits may have different scales, and these have one. So the folds' placements
    can be joined into one curve, which is the mean of their ROC curves.
    """
    negatives = np.sort(scores[~truth])
    below = np.searchsorted(negatives, scores, "left") + np.searchsorted(negatives, scores, "right")
    return np.asarray(below / (2 * len(negatives)) if len(negatives) else np.full(len(scores), 0.5))


def joined(parts: Sequence[Predictions]) -> Predictions:
    """The predictions, end to end."""
    scores = [part.scores for part in parts if part.scores is not None]
    predicted = np.concatenate([part.predicted for part in parts])
    return replace(parts[0], predicted=predicted, scores=np.concatenate(scores) if scores else None)


def out_of_fold(folds: Sequence[Fold], parts: Sequence[Predictions]) -> Predictions:
    """The folds' predictions joined, in the order of `Dataset.held`."""
    return joined(parts).take(np.argsort(np.concatenate([fold.held for fold in folds])))
