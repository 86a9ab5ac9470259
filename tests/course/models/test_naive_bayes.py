import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.stats import norm
from sklearn.datasets import load_iris
from sklearn.naive_bayes import GaussianNB
from support.glossary import early_uses, undefined
from support.model_lessons import APART, BAYES, NOISE, Y, lesson, table

from vaultgen.course.examples.formulas import density, posterior
from vaultgen.course.models.naive_bayes.compute import WITNESS


@pytest.fixture(scope="module")
def note(tmp_path_factory):
    vault = tmp_path_factory.mktemp("naive_bayes")
    return lesson(vault, table(vault, APART), BAYES, reproduce=True)


def test_one_stroke_inks_a_column_of_pixels(note):
    stroke, column = note.draft.values["stroke"], WITNESS[1]
    assert len(stroke.inked) == len(stroke.blank) == 4
    assert (stroke.correlations[:, column] > 0.7).sum() >= 5
    assert (stroke.correlations[:, column + 2] < -0.4).all()


def test_an_echo_adds_confidence_and_no_skill(note):
    once, twice, fivefold = note.draft.values["heard"].values()
    assert once.right == fivefold.right
    assert 0 < once.sure < twice.sure < fivefold.sure
    assert once.sure_but_wrong == 0
    assert fivefold.sure_but_wrong > 0.05 * fivefold.sure


def test_its_terms_come_in_order(note):
    notes = {"Gaussian Naive Bayes": note}
    assert early_uses(notes) + undefined(notes) == []


def test_naive_bayes_is_not_troubled_by_correlation_that_the_class_explains(note):
    assert np.corrcoef(APART.T)[0, 1] > 0.5
    assert not note.draft.verdicts["overconfident"]
    assert note.draft.verdicts["independence"] == "no fault"
    assert note.draft.verdicts["wider_bells"] is None


def test_naive_bayes_reports_dependence_and_spikes(tmp_path):
    X = np.column_stack([APART[:, :2], APART[:, 0] + 0.5 * NOISE[:, 2], Y * NOISE[::-1, 0]])
    note = lesson(tmp_path, table(tmp_path, X), BAYES)
    assert note.draft.verdicts["independence"] == "false"
    found = note.draft.values["found"]
    assert (found.strongest, found.echoed, found.constant) == (("x0", "x2"), 2, 1)
    assert note.draft.verdicts["wider_bells"] and "var_smoothing" in note.body


def test_density():
    x = np.linspace(-2, 5, 15)
    assert density(x, 1.5, 0.3) == pytest.approx(norm.pdf(x, 1.5, 0.3))


def test_the_likeliest_bell_has_the_mean_and_deviation_of_its_class():
    x = load_iris().data[:50, 0]
    best = minimize(lambda bell: -np.log(density(x, *bell)).sum(), [4, 1], method="Nelder-Mead")
    assert best.x == pytest.approx([x.mean(), x.std()], abs=1e-3)


def test_posterior():
    X, y = load_iris(return_X_y=True)
    model = GaussianNB().fit(X[:120], y[:120])
    likelihoods = density(X[:, None], model.theta_, np.sqrt(model.var_))
    ours = posterior(model.class_prior_, likelihoods)
    assert ours == pytest.approx(model.predict_proba(X))
