import numpy as np
import pytest
from scipy.optimize import approx_fprime, minimize
from scipy.stats import multivariate_normal
from sklearn.datasets import load_wine
from sklearn.decomposition import PCA
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from support.model_lessons import APART, LDA, lesson, table

from vaultgen.course.examples.fisher import direction
from vaultgen.course.models.lda.formulas import discriminant
from vaultgen.evaluation.formulas import best_axis, fisher_ratio, scatter_of, softmax


@pytest.fixture(scope="module")
def values(tmp_path_factory):
    vault = tmp_path_factory.mktemp("lda")
    return lesson(vault, table(vault, APART), LDA, reproduce=True).draft.values


def test_the_widest_axis_is_that_of_pca_and_no_diagonal(values):
    views = values["views"]
    theirs = PCA(1).fit(np.vstack(views.points)).components_[0]
    assert abs(theirs @ direction(views.widest.angle)) == pytest.approx(1)
    assert abs(views.widest.angle) > 70


def test_fishers_axis_leaves_a_gap_where_that_of_pca_mingles(values):
    def overlap(axis):
        barolo, barbera = (points @ direction(axis.angle) for points in values["views"].points)
        return (barbera > barolo.min()).mean()

    assert overlap(values["views"].best) == 0
    assert overlap(values["views"].widest) > 0.4


def test_the_scatter_decides_and_not_the_gap(values):
    best, widest = values["views"].best, values["views"].widest
    assert np.ptp(best.means) == pytest.approx(np.ptp(widest.means), rel=0.1)
    assert sum(widest.scatters) > 20 * sum(best.scatters)
    colours = [points[:, 1] for points in values["views"].points]
    assert sum(map(scatter_of, colours)) > 0.7 * scatter_of(np.hstack(colours))


def test_the_peak_is_far_above_the_line_between_the_centres(values):
    views = values["views"]
    assert views.best.ratio >= views.ratios.max() > 5 * views.joining.ratio


def test_two_axes_of_lda_tell_the_digits_apart_and_two_of_pca_do_not(values):
    lda, pca = values["reductions"]
    assert lda.mistakes < 0.03 * values["images"]
    assert pca.mistakes > 0.2 * values["images"]


def test_two_classes_allow_one_axis(values):
    assert values["most_axes"] == 1


def test_a_solver_that_cannot_project(tmp_path):
    note = lesson(tmp_path, table(tmp_path, APART), LDA, "solver = 'lsqr', shrinkage = 'auto'")
    assert "`lsqr`" in note.body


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
