import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize
from sklearn import metrics
from sklearn.datasets import load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from vaultgen.course.models.logistic.formulas import (
    from_odds,
    likelihood,
    log_loss,
    loss_gradient,
    odds_ratio,
)
from vaultgen.evaluation.formulas import one_feature, softmax

X, CLASSES = load_wine(return_X_y=True)
X, YES = scale(X[:, :3]), CLASSES == 2
MODEL = LogisticRegression(C=0.1, tol=1e-10).fit(X, YES)
CHANCES = MODEL.predict_proba(X)[:, 1]


def chances(at):
    """Given the intercept, then the weights."""
    return from_odds(at[0] + X @ at[1:])


def test_log_loss():
    assert log_loss(YES, CHANCES) == pytest.approx(metrics.log_loss(YES, CHANCES))


def test_from_odds():
    assert from_odds(MODEL.decision_function(X)) == pytest.approx(CHANCES)
    assert from_odds(0.3 - 2 * X[:, 0]) == pytest.approx(one_feature(X[:, 0], -2, 0.3))


def test_the_sigmoid_is_softmax_against_a_score_of_zero():
    assert softmax(np.c_[X[:, 0], 0 * X[:, 0]])[:, 0] == pytest.approx(from_odds(X[:, 0]))


def test_likelihood():
    """Its logarithm gives the log loss, and its peak is scikit-learn's fit without a penalty."""
    assert -np.log(likelihood(YES, CHANCES)) / len(X) == pytest.approx(log_loss(YES, CHANCES))
    peak = minimize(
        lambda guess: -likelihood(YES, chances(guess)),
        np.zeros(4),
        method="Nelder-Mead",
        options={"xatol": 1e-7, "maxiter": 5000},
    ).x
    free = LogisticRegression(C=np.inf, tol=1e-10).fit(X, YES)
    assert peak == pytest.approx([*free.intercept_, *free.coef_[0]], abs=1e-3)


@pytest.mark.parametrize("guess", np.random.default_rng(0).normal(size=(3, 4)))
def test_loss_gradient(guess):
    measured = approx_fprime(guess, lambda at: log_loss(YES, chances(at)))
    derived = loss_gradient(np.c_[np.ones(len(X)), X], YES, chances(guess))
    assert derived == pytest.approx(measured, abs=1e-6)


@pytest.mark.parametrize(("y", "z"), [(0, -1.0), (0, 2.0), (1, 0.4)])
def test_each_link_of_the_chain_rule(y, z):
    p = from_odds(z)
    assert approx_fprime([z], from_odds).item() == pytest.approx(p * (1 - p), rel=1e-5)
    by_probability = approx_fprime([p], lambda at: log_loss(y, at)).item()
    assert by_probability == pytest.approx((p - y) / (p * (1 - p)), rel=1e-5)


def test_the_cross_entropy_of_two_classes_is_the_log_loss():
    of_two = -(np.c_[~YES, YES] * np.log(MODEL.predict_proba(X))).sum(axis=1).mean()
    assert of_two == pytest.approx(log_loss(YES, CHANCES))


def test_scikit_learn_minimises_the_penalised_loss():
    def cost(guess):
        loss = log_loss(YES, chances(guess))
        return loss + guess[1:] @ guess[1:] / (2 * len(X) * MODEL.C)

    lowest = minimize(cost, np.zeros(4)).x
    assert lowest == pytest.approx([*MODEL.intercept_, *MODEL.coef_[0]], abs=1e-3)


def test_odds_ratio():
    no, yes = MODEL.predict_proba([X[0], X[0] + [0, 2.5, 0]]).T
    before, after = yes / no
    assert odds_ratio(MODEL.coef_[0, 1], 2.5) == pytest.approx(after / before)
