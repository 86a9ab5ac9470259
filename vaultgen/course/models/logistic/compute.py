"""Fits to the tumours, on one feature, on two and on all; and softmax on the wines."""

from typing import Any, NamedTuple

import numpy as np

from vaultgen.arrays import Bools, Floats
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.formulas import one_feature
from vaultgen.evaluation.metrics.scores import Counts

from .formulas import log_loss

MALIGNANT = 1
THRESHOLDS = (0.1, 0.5, 0.9)
PENALTIES = (0.001, 0.01, 0.1, 1.0, 10.0, 100.0, 1000.0)
FAR = np.linspace(45, 55, 40)  # The radii of invented malignant tumours.


class WeightedSum(NamedTuple):
    weights: Floats
    intercept: float


class BothFits(NamedTuple):
    line: WeightedSum  # By least squares.
    curve: WeightedSum
    line_missed: int  # Real malignant tumours that it puts below 0.5.
    curve_missed: int
    outside: int  # Real tumours at which the line is below 0 or above 1.


class Penalty(NamedTuple):
    C: float
    largest_weight: float  # On standardised features.
    training: float
    held_out: float
    training_mistakes: int
    mistakes: int  # Out of fold.


class Tumours(NamedTuple):
    X: Floats  # Radius and texture.
    malignant: Bools
    plain: BothFits
    dragged: BothFits  # Fitted with FAR as well.
    two: WeightedSum
    counts: tuple[Counts, ...]  # Of `two`, out of fold, at each of THRESHOLDS.
    penalties: tuple[Penalty, ...]


def fit_tumours(data: Dataset) -> Tumours:
    X, truth = data.train.X[:, :2], data.train.y == MALIGNANT
    held_out = _out_of_fold(_logistic(np.inf), X, truth, data)
    return Tumours(
        X,
        truth,
        _line_and_curve(X[:, 0], truth, FAR[:0]),
        _line_and_curve(X[:, 0], truth, FAR),
        _unpenalised(X, truth),
        tuple(Counts.of(truth, held_out >= threshold) for threshold in THRESHOLDS),
        tuple(_penalised(data, truth, C) for C in PENALTIES),
    )


def class_scores(data: Dataset, query: Floats) -> Floats:
    model = _standardising(1.0).fit(data.train.X, data.train.y)
    return np.asarray(model.decision_function([query])[0])


def _line_and_curve(radius: Floats, truth: Bools, far: Floats) -> BothFits:
    x, y = np.r_[radius, far], np.r_[truth, np.ones(len(far), dtype=bool)]
    slope, height = np.polyfit(x, y, 1)
    curve = _unpenalised(x[:, None], y)
    heights = height + slope * radius
    chances = one_feature(radius, curve.weights[0], curve.intercept)
    return BothFits(
        WeightedSum(np.array([slope]), float(height)),
        curve,
        int((heights[truth] < 0.5).sum()),
        int((chances[truth] < 0.5).sum()),
        int(((heights < 0) | (heights > 1)).sum()),
    )


def _penalised(data: Dataset, truth: Bools, C: float) -> Penalty:
    X = data.train.X
    model = _standardising(C).fit(X, truth)
    chances = model.predict_proba(X)[:, 1], _out_of_fold(_standardising(C), X, truth, data)
    training, held_out = (log_loss(truth, each) for each in chances)
    seen, unseen = (int(((each >= 0.5) != truth).sum()) for each in chances)
    return Penalty(C, float(np.abs(model[-1].coef_).max()), training, held_out, seen, unseen)


def _out_of_fold(model: Any, X: Floats, truth: Bools, data: Dataset) -> Floats:
    chances = np.zeros(len(X))
    for train, held in data.folds:
        chances[held] = model.fit(X[train], truth[train]).predict_proba(X[held])[:, 1]
    return chances


def _unpenalised(X: Floats, truth: Bools) -> WeightedSum:
    model = _logistic(np.inf).fit(X, truth)
    return WeightedSum(model.coef_[0], float(model.intercept_[0]))


def _standardising(C: float) -> Any:
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    return make_pipeline(StandardScaler(), _logistic(C))


def _logistic(C: float) -> Any:
    from sklearn.linear_model import LogisticRegression

    # The default solver stops short of the bottom, in a place that depends on rounding.
    return LogisticRegression(C=C, solver="newton-cholesky", tol=1e-8)
