import numpy as np
import pytest
from scipy.optimize import approx_fprime
from scipy.special import expit
from sklearn.ensemble import GradientBoostingClassifier, GradientBoostingRegressor
from sklearn.metrics import log_loss
from support.glossary import early_uses, undefined
from support.reading import remains, unreproduced, wrong_arithmetic
from support.writing import written

import vaultgen
from vaultgen.course.examples.seeds import SPROUTED, WARMTH
from vaultgen.course.models.boosting.compute import race, stages
from vaultgen.course.models.boosting.formulas import boosting_step, residual
from vaultgen.sync.conflicts import CONFLICT_TITLE

TITLE = "Gradient Boosting"
DUMMY = "[models.dummy]\n"


def declared(estimator, title=TITLE):
    return f"{DUMMY}[models.boosting]\ntitle = '{title}'\nestimator = 'sklearn.{estimator}'\n"


BOOSTING = declared("ensemble.HistGradientBoostingClassifier") + "params = { max_iter = 3 }\n"


def test_two_questions_sort_the_seeds_that_one_cannot():
    _, once, twice = stages()
    model = GradientBoostingRegressor(n_estimators=2, max_depth=1, learning_rate=1)
    first, second = model.fit(WARMTH[:, None], SPROUTED).staged_predict(WARMTH[:, None])
    assert [*once.forecast, *twice.forecast] == pytest.approx([*first, *second])
    assert [(each.forecast.round() != SPROUTED).sum() for each in (once, twice)] == [1, 0]


def test_full_steps_overfit_and_small_ones_forgive():
    bold, careful, forest = race()
    assert bold.best_trees < 10 < careful.best_trees
    assert bold.fresh[-1] > 1.5 * bold.fresh.min()
    assert 0 < bold.fresh.min() - careful.fresh.min() < 0.03
    assert careful.fresh[-1] < 1.15 * careful.fresh.min()
    assert all((np.diff(run.training) < 0).all() for run in (bold, careful))
    assert careful.accuracy == pytest.approx(forest, abs=0.01)


def test_the_lesson_stands_without_a_model(tmp_path):
    notes = written(["boosting"], tmp_path, "iris", DUMMY)
    body = notes[TITLE].body
    assert remains(body) + wrong_arithmetic(body) + unreproduced(f"{body}\n", tmp_path) == []
    assert early_uses(notes) + undefined(notes) == []


@pytest.mark.parametrize(
    ("settings", "taught", "scored"),
    [
        (DUMMY, TITLE, False),
        (BOOSTING, TITLE, True),
        (BOOSTING.replace(TITLE, "Mine"), "Mine", True),
        (declared("ensemble.GradientBoostingClassifier"), TITLE, True),
        (declared("tree.DecisionTreeClassifier", "Mine"), TITLE, False),
    ],
)
def test_one_note_has_the_lesson_whatever_the_models(tmp_path, settings, taught, scored):
    notes = written(["models", "boosting"], tmp_path, "iris", settings)
    assert [title for title in notes if "model-boosting-stages" in notes[title].figures] == [taught]
    assert ("^scores" in notes[taught].body) == scored


@pytest.mark.slow
def test_edits_stay_as_the_model_comes_and_goes(tmp_path):
    path = tmp_path / f"Models/{TITLE}.md"

    def build(models):
        chosen = f"[data]\nsource = 'iris'\n[course]\nlessons = ['gradient boosting']\n{models}"
        (tmp_path / "vaultgen.toml").write_text(chosen)
        assert not vaultgen.build(tmp_path).problems
        assert len(list(tmp_path.glob(f"Models/{TITLE}*"))) == 1
        return path.read_text(encoding="utf-8")

    def write_under(heading, words):
        text = path.read_text(encoding="utf-8")
        path.write_text(text.replace(f"## {heading}\n", f"## {heading}\n\n{words}\n"), "utf-8")

    build(DUMMY)
    write_under("Worked example", "Mine, on the seeds.")
    text = build(BOOSTING)
    assert "## Worked example\n\nMine, on the seeds.\n" in text
    write_under("Scores", "Mine, on the scores.")
    text = build(DUMMY)
    assert ("^scores" in text, "cv_score" in text, text.count("Mine, on")) == (False, False, 2)
    text = build(BOOSTING)
    assert ("^scores" in text, text.count("Mine, on")) == (True, 2)
    assert CONFLICT_TITLE not in text


RANDOM = np.random.default_rng(0)
X, Y, SCORES = RANDOM.normal(size=(30, 2)), RANDOM.integers(2, size=30), RANDOM.normal(size=30)


def summed_log_loss(scores, y=Y):
    return log_loss(y, expit(scores), normalize=False, labels=[0, 1])


def test_residual():
    slope = approx_fprime(SCORES, summed_log_loss)
    assert residual(Y, expit(SCORES)) == pytest.approx(-slope, abs=1e-5)
    slope = approx_fprime(SCORES, lambda scores: ((Y - scores) ** 2).sum() / 2)
    assert residual(Y, SCORES) == pytest.approx(-slope, abs=1e-5)


def test_boosting_step():
    model = GradientBoostingRegressor(n_estimators=2, learning_rate=0.3).fit(X, Y)
    first, second = model.staged_predict(X)
    assert boosting_step(first, model.estimators_[1, 0].predict(X), 0.3) == pytest.approx(second)


def test_a_leaf_takes_the_derived_step():
    tree = GradientBoostingClassifier(n_estimators=1, max_depth=1).fit(X, Y).estimators_[0, 0]
    leaf, p, h = tree.apply(X) == 1, Y.mean(), 1e-3
    curvature = leaf.sum() * p * (1 - p)
    near = [np.full(leaf.sum(), np.log(p / (1 - p)) + v) for v in (-h, 0, h)]
    losses = [summed_log_loss(scores, Y[leaf]) for scores in near]
    assert np.diff(losses, 2)[0] / h**2 == pytest.approx(curvature, rel=1e-4)
    assert tree.predict(X[leaf])[0] == pytest.approx(residual(Y[leaf], p).sum() / curvature)
