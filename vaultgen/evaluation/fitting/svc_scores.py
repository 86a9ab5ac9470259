"""A faster `decision_function` for an SVC, by matrix products in place of libsvm's loop."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import numpy as np

from vaultgen.arrays import Floats

_BATCH_ROWS = 250
_CHECKED_ROWS = 20


def is_suited(estimator: Any) -> bool:
    """Whether it is a fitted SVC with the RBF kernel."""
    from sklearn.svm import SVC

    return type(estimator) is SVC and estimator.kernel == "rbf"


def kernel_width(svc: Any, train: Floats) -> float:
    """The gamma that it was fitted with, which scikit-learn does not expose."""
    if not isinstance(svc.gamma, str):
        return float(svc.gamma)
    variance = train.var() if svc.gamma == "scale" else 1
    return float(1 / (train.shape[1] * (variance or 1)))


def fast_decision_function(svc: Any, gamma: float, X: Floats) -> Floats:
    """The values of `svc.decision_function(X)`. Calls that, if the first rows disagree."""
    quick = np.concatenate([_scores(svc, part) for part in _kernel(X, svc.support_vectors_, gamma)])
    own = svc.decision_function(X[:_CHECKED_ROWS])
    agrees = np.allclose(quick[:_CHECKED_ROWS], own, rtol=0, atol=1e-9)
    return quick if agrees else np.asarray(svc.decision_function(X))


def _kernel(X: Floats, vectors: Floats, gamma: float) -> Iterator[Floats]:
    """The RBF kernel between the rows and the vectors, for a batch of rows at a time."""

    def squares(rows: Floats) -> Floats:
        return np.asarray(-gamma * np.einsum("ij,ij->i", rows, rows))

    # With two more columns a side, one product is the whole exponent: gamma (2xv - xx - vv).
    right = np.column_stack([2 * gamma * vectors, np.ones(len(vectors)), squares(vectors)])
    for at in range(0, len(X), _BATCH_ROWS):
        rows = np.asarray(X[at : at + _BATCH_ROWS], dtype=float)
        exponents = np.column_stack([rows, squares(rows), np.ones(len(rows))]) @ right.T
        yield np.exp(exponents, out=exponents)


def _scores(svc: Any, kernel: Floats) -> Floats:
    """Each class's one-versus-one wins, plus its summed margins scaled to below a third."""
    if len(svc.classes_) == 2:  # There is one duel, and its margin is the score.
        # Rounded, as a matrix product can give equal rows slightly different sums.
        return np.asarray(kernel @ svc.dual_coef_[0] + svc.intercept_[0]).round(10)
    edges = np.cumsum(svc.n_support_)[:-1]
    # What each class's support vectors say against each of the other classes.
    parts = zip(np.hsplit(kernel, edges), np.hsplit(svc.dual_coef_, edges), strict=True)
    said = [near @ weights.T for near, weights in parts]
    wins, margins = np.zeros((2, len(kernel), len(said)))
    for (a, b), intercept in zip(combinations(range(len(said)), 2), svc.intercept_, strict=True):
        margin = said[a][:, b - 1] + said[b][:, a] + intercept
        wins[:, a] += margin >= 0
        wins[:, b] += margin < 0
        margins[:, a] += margin
        margins[:, b] -= margin
    return np.asarray(wins + margins / (3 * (np.abs(margins) + 1)))
