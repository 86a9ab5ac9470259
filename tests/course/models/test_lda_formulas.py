import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize
from scipy.stats import multivariate_normal
from sklearn.datasets import load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from vaultgen.course.models.lda.formulas import discriminant
from vaultgen.evaluation.formulas import best_axis, fisher_ratio, softmax

X, Y = load_wine(return_X_y=True)
X = X[:, [0, 6, 9]]
FIRST, SECOND = X[Y == 0], X[Y == 2]
CENTRES, PRIORS = np.array([X[at == Y].mean(axis=0) for at in range(3)]), np.bincount(Y) / len(Y)
COVARIANCE = np.cov((X - CENTRES[Y]).T, bias=True)


def ratio(axis):
    return fisher_ratio(FIRST @ axis, SECOND @ axis)


def test_discriminant():
    model = LinearDiscriminantAnalysis(solver="lsqr").fit(X, Y)
    ours = discriminant(X, model.means_, model.covariance_, np.bincount(Y) / len(Y))
    assert ours == pytest.approx(model.decision_function(X))


def test_the_discriminant_is_bayes_rule_for_clouds_of_one_shape():
    joint = np.transpose([multivariate_normal(c, COVARIANCE).pdf(X) for c in CENTRES]) * PRIORS
    shares = [softmax(scores) for scores in discriminant(X, CENTRES, COVARIANCE, PRIORS)]
    assert np.array(shares) == pytest.approx(joint / joint.sum(axis=1, keepdims=True))


@pytest.mark.parametrize("w", np.random.default_rng(0).normal(size=(3, 3)))
def test_the_gradient_of_fishers_ratio(w):
    within = np.vstack([FIRST - CENTRES[0], SECOND - CENTRES[2]])
    gap, scatter = CENTRES[0] - CENTRES[2], within.T @ within
    top, bottom = (w @ gap) ** 2, w @ scatter @ w
    assert ratio(w) == pytest.approx(top / bottom)
    derived = (bottom * 2 * (w @ gap) * gap - top * 2 * scatter @ w) / bottom**2
    assert derived == pytest.approx(approx_fprime(w, ratio), abs=1e-6)


def test_a_search_for_the_highest_ratio_ends_on_fishers_axis():
    found, ours = minimize(lambda w: -ratio(w), [0, 1, 0], tol=1e-9).x, best_axis(FIRST, SECOND)
    assert found / found[1] == pytest.approx(ours / ours[1], abs=1e-4)


def test_the_boundary_of_two_classes_crosses_fishers_axis_at_right_angles():
    centres = CENTRES[[0, 2]]
    covariance = np.cov(np.vstack([FIRST - centres[0], SECOND - centres[1]]).T, bias=True)
    uphill = approx_fprime(X[0], lambda x: discriminant(x, centres, covariance, 0.5) @ [1, -1])
    ours = best_axis(FIRST, SECOND)
    assert uphill / uphill[1] == pytest.approx(ours / ours[1], abs=1e-4)
