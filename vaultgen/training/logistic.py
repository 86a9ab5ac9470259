"""Experiments with logistic regression, on one or two features."""

from itertools import product
from typing import Any, NamedTuple

import numpy as np

from vaultgen.arrays import Bools, Floats
from vaultgen.formulas.logistic import log_loss, many_features, one_feature, softmax
from vaultgen.training.plane import Plane
from vaultgen.training.queries import most_telling, round_points
from vaultgen.training.scores import Counts

THRESHOLDS = (0.1, 0.5, 0.9)
FAR = 10  # Standard deviations from the mean to the invented far points.
_CLEAR = 2.5  # Standard errors, allowing for the choice among the penalties.
_PENALTIES = (0.01, 0.1, 1.0, 100.0)


class Linear(NamedTuple):
    """In the features' own units."""

    weights: Floats
    intercept: float


class LineAndCurve(NamedTuple):
    """A least-squares line and a sigmoid, and how many real rows each gets right at 0.5."""

    line: Linear
    curve: Linear
    line_right: int
    curve_right: int
    line_error: float  # The mean squared distance from the real rows' labels.
    curve_error: float


class OneFeature(NamedTuple):
    positive: int  # Among the plane's classes.
    column: int
    plain: LineAndCurve
    outside: int  # Rows at which the line is below 0 or above 1.
    far: Floats  # Invented positives, far out on the positive side.
    dragged: LineAndCurve  # Fitted with them.
    line_flips: int  # Real rows whose answer they change.
    curve_flips: int


class Penalty(NamedTuple):
    C: float
    size: float  # The length of the vector of weights, on standardised features.
    training: float
    held_out: float


class TwoFeatures(NamedTuple):
    model: Linear
    query: Floats
    counts: tuple[Counts, ...]  # Out of fold, at each of THRESHOLDS.
    penalties: tuple[Penalty, ...]
    blind_loss: float  # Of giving every row the share of positives.
    beats_blind: bool  # Whether the best penalty's out-of-fold loss is lower by more than noise.


class Softmax(NamedTuple):
    query: Floats
    scores: Floats
    probabilities: Floats


def line_and_sigmoid(plane: Plane, preferred: int) -> OneFeature:
    """`preferred` is the positive class, if the plane has only two."""
    positive, column = _clearest_question(plane, preferred)
    x, truth = plane.data.train.X[:, column], plane.data.train.y == positive
    side = 1 if x[truth].mean() >= x.mean() else -1
    far = x.mean() + side * x.std() * (FAR + np.linspace(-1, 1, max(3, len(x) // 8)))

    def both(extra: Floats) -> tuple[LineAndCurve, Floats, Bools]:
        z = (np.r_[x, extra] - x.mean()) / x.std()
        y = np.r_[truth, np.ones(len(extra), dtype=bool)]
        slope, height = np.polyfit(z, y, 1)
        line = _in_units(np.array([slope]), height, x[:, None])
        model = _fit(z[:, None], y)
        curve = _in_units(model.coef_[0], model.intercept_[0], x[:, None])
        heights = line.intercept + line.weights[0] * x
        chances = one_feature(x, curve.weights[0], curve.intercept)
        yes = chances >= 0.5
        right = int(((heights >= 0.5) == truth).sum()), int((yes == truth).sum())
        errors = float(np.mean((heights - truth) ** 2)), float(np.mean((chances - truth) ** 2))
        return LineAndCurve(line, curve, *right, *errors), heights, yes

    plain, heights, yes = both(far[:0])
    dragged, heights_after, yes_after = both(far)
    return OneFeature(
        positive,
        column,
        plain,
        int(((heights < 0) | (heights > 1)).sum()),
        far,
        dragged,
        int(((heights >= 0.5) != (heights_after >= 0.5)).sum()),
        int((yes != yes_after).sum()),
    )


def on_two_features(plane: Plane, positive: int) -> TwoFeatures:
    X, truth = plane.data.train.X, plane.data.train.y == positive

    def trained(rows: Any, C: float) -> Linear:
        model = _fit((X[rows] - X[rows].mean(axis=0)) / _spread(X[rows]), truth[rows], C)
        return _in_units(model.coef_[0], model.intercept_[0], X[rows])

    models, held_out, penalties = {}, {}, []
    for C in _PENALTIES:
        models[C], held_out[C] = trained(slice(None), C), np.zeros(len(X))
        for fold in plane.data.folds:
            held_out[C][fold.held] = many_features(X[fold.held], *trained(fold.train, C))
        size = float(np.linalg.norm(models[C].weights * _spread(X)))
        losses = log_loss(truth, many_features(X, *models[C])), log_loss(truth, held_out[C])
        penalties.append(Penalty(C, size, *losses))
    points, blind = round_points(plane), np.full(len(X), truth.mean())
    best = held_out[min(penalties, key=lambda each: each.held_out).C]
    rows = np.arange(len(X))[:, None]
    gains = np.array([log_loss(truth[i], blind[i]) - log_loss(truth[i], best[i]) for i in rows])
    return TwoFeatures(
        models[1.0],
        points[most_telling(plane, points, many_features(points, *models[1.0]))],
        tuple(Counts.of(truth, held_out[1.0] >= threshold) for threshold in THRESHOLDS),
        tuple(penalties),
        log_loss(truth, blind),
        bool(gains.mean() > _CLEAR * gains.std() / np.sqrt(len(gains))),
    )


def on_all_classes(plane: Plane) -> Softmax:
    """Needs three classes or more."""
    X, points = plane.data.train.X, round_points(plane)
    model = _fit((X - X.mean(axis=0)) / _spread(X), plane.data.train.y)
    scores = model.decision_function((points - X.mean(axis=0)) / _spread(X))
    at = most_telling(plane, points, softmax(scores).max(axis=1))
    return Softmax(points[at], scores[at], softmax(scores[at]))


def _clearest_question(plane: Plane, preferred: int) -> tuple[int, int]:
    """The class and feature that go together most, of those whose values overlap the rest's."""
    train, classes = plane.data.train, len(plane.class_ids)

    def clarity(question: tuple[int, int]) -> tuple[bool, float]:
        truth, x = train.y == question[0], train.X[:, question[1]]
        overlap = x[truth].min() < x[~truth].max() and x[~truth].min() < x[truth].max()
        return bool(overlap), abs(np.corrcoef(x, truth)[0, 1])

    return max(product([preferred] if classes == 2 else range(classes), (0, 1)), key=clarity)


def _fit(X: Floats, y: Any, C: float = 1.0) -> Any:
    from sklearn.linear_model import LogisticRegression

    return LogisticRegression(C=C).fit(X, y)


def _spread(X: Floats) -> Floats:
    return np.where(np.ptp(X, axis=0) > 0, X.std(axis=0), 1)


def _in_units(weights: Floats, intercept: float, X: Floats) -> Linear:
    """Undoes the standardising of X."""
    weights = weights / _spread(X)
    return Linear(weights, float(intercept - weights @ X.mean(axis=0)))
