"""What the lesson's formulas and derivations say of scikit-learn's SVC."""

import numpy as np
import pytest
from scipy.optimize import minimize
from sklearn.svm import SVC

from vaultgen.course.models.sgd.formulas import hinge_loss

Y = np.tile([-1.0, 1.0], 30)
X = np.random.default_rng(0).normal(size=(60, 3)) + 0.6 * Y[:, None]
LINE = SVC(kernel="linear", C=2, tol=1e-8).fit(X, Y)
WEIGHTS, SCORES = LINE.coef_[0], LINE.decision_function(X)


def test_soft_margin_cost():
    """At the optimum the cost equals that of the dual problem, which scikit-learn solves."""
    dual = np.abs(LINE.dual_coef_).sum() - WEIGHTS @ WEIGHTS / 2
    cost = WEIGHTS @ WEIGHTS / 2 + LINE.C * hinge_loss(Y, SCORES).sum()
    assert cost == pytest.approx(dual, rel=1e-5)


def test_kernel_score():
    model = SVC(gamma=0.4).fit(X, Y)
    likeness = np.exp(-0.4 * ((X[:, None] - model.support_vectors_) ** 2).sum(axis=2))
    found = likeness @ model.dual_coef_[0] + model.intercept_[0]
    assert found == pytest.approx(model.decision_function(X))


def test_the_width_is_the_shortest_walk_from_kerb_to_kerb():
    def off_the_kerbs(ends):
        return LINE.decision_function(ends.reshape(2, -1)) - [-1, 1]

    shortest = minimize(
        lambda ends: np.linalg.norm(ends[:3] - ends[3:]),
        X[:2].ravel(),
        constraints={"type": "eq", "fun": off_the_kerbs},
        tol=1e-10,
    )
    assert shortest.fun == pytest.approx(2 / np.linalg.norm(WEIGHTS), rel=1e-5)


def test_the_smallest_weights_give_the_widest_street():
    apart, turn = X[:, :2] + 2 * Y[:, None], np.linspace(0, 2 * np.pi, 20_000)
    shadows = apart @ [np.cos(turn), np.sin(turn)]
    widest = (shadows[Y > 0].min(axis=0) - shadows[Y < 0].max(axis=0)).max()
    smallest = minimize(
        lambda at: at[1:] @ at[1:] / 2,
        np.ones(3),
        constraints={"type": "ineq", "fun": lambda at: Y * (apart @ at[1:] + at[0]) - 1},
    )
    assert 2 / np.linalg.norm(smallest.x[1:]) == pytest.approx(widest, rel=1e-3)
