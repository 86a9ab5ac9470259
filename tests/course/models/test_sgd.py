import numpy as np
import pytest
from scipy.optimize import approx_fprime
from sklearn import metrics
from sklearn.linear_model import SGDClassifier
from sklearn.svm import SVC
from support.model_lessons import APART, SGD, lesson, table
from support.writing import ask

from vaultgen.course.models.sgd.compute import fit_stencils
from vaultgen.course.models.sgd.formulas import hinge_loss, linear_score, sgd_update


@pytest.fixture(scope="module")
def draft(tmp_path_factory):
    vault = tmp_path_factory.mktemp("sgd")
    return lesson(vault, table(vault, APART), SGD, reproduce=True).draft


def likeness(stencils):
    """Of each stencil to what sets its class's average image apart from the others."""
    apart = stencils.means - stencils.means.mean(axis=0)
    return np.diag(np.corrcoef(stencils.weights, apart), len(apart))


def test_the_line_swings_into_the_gap(draft):
    first, second, last = draft.values["lines"]
    assert first.mistakes > 4 * second.mistakes > 4 * last.mistakes
    assert first.loss > second.loss > last.loss


def test_one_step_leaves_the_wine_wrong_but_less_so(draft):
    before, after = (float(draft.values[key].split("=")[-1]) for key in ("score", "new_score"))
    assert before < after < 0


def test_the_stencils_show_the_digits(draft):
    stencils = draft.values["stencils"]
    assert likeness(stencils).min() > 0.75
    for weights, mean in zip(stencils.weights, stencils.means, strict=True):
        inked = mean > mean.max() / 2
        assert weights[inked].mean() > weights[~inked].mean()
    assert (stencils.weights[0].reshape(8, 8)[3:5, 3:5] < 0).all(), "the red heart of the 0"


def test_the_default_penalty_blurs_the_stencils_and_takes_longer(draft, tmp_path):
    async def weakly(context):
        return fit_stencils(context.data, draft.values["penalty"] / 100)

    firm, weak = draft.values["stencils"], ask(weakly, tmp_path)
    assert likeness(weak).mean() < likeness(firm).mean() - 0.1
    assert weak.epochs > 2 * firm.epochs


def test_a_table_borrows_the_stencils_and_shows_its_own_weights(draft):
    assert draft.figures["weight-images"].about.built_in == "digits"
    assert draft.values["strongest"] in {"x0", "x1", "x2"}


Y = np.tile([-1.0, 1.0], 30)
X = np.random.default_rng(0).normal(size=(60, 3)) + 0.6 * Y[:, None]
LINE = SVC(kernel="linear", C=2, tol=1e-8).fit(X, Y)
WEIGHTS, SCORES = LINE.coef_[0], LINE.decision_function(X)


def test_linear_score():
    assert linear_score(X, WEIGHTS, LINE.intercept_[0]) == pytest.approx(SCORES)


def test_hinge_loss():
    assert hinge_loss(Y, SCORES).mean() == pytest.approx(metrics.hinge_loss(Y, SCORES))


def test_sgd_update():
    weights, intercept = np.zeros(3), 0.0
    for x, y in zip(X, Y, strict=True):
        weights, intercept = sgd_update(x, y, weights, intercept, 0.07, 0.3)
    model = SGDClassifier(alpha=0.3, learning_rate="constant", eta0=0.07, shuffle=False)
    model.partial_fit(X, Y, classes=[-1, 1])
    assert [*weights, intercept] == pytest.approx([*model.coef_[0], *model.intercept_])


def test_the_update_is_a_step_down_the_slope_of_one_samples_cost():
    def cost(at, x, y):
        return hinge_loss(y, linear_score(x, at[1:], at[0])) + 0.3 / 2 * at[1:] @ at[1:]

    start = np.array([0.2, 0.5, 0.9, -0.1])
    assert 10 < np.count_nonzero(hinge_loss(Y, linear_score(X, start[1:], start[0]))) < 50
    for x, y in zip(X, Y, strict=True):
        weights, intercept = sgd_update(x, y, start[1:], start[0], 0.07, 0.3)
        downhill = start - 0.07 * approx_fprime(start, cost, 1e-8, x, y)
        assert [intercept, *weights] == pytest.approx(downhill, abs=1e-6)
