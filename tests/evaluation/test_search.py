"""`search`: what it chooses, and that the choice flatters no out-of-fold score."""

import asyncio
import math
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline
from sklearn.preprocessing import StandardScaler
from support.tables import plain, save
from support.writing import InlineScheduler, ask

import vaultgen
from vaultgen.errors import InputError
from vaultgen.evaluation.fitting.fits import fit_fold
from vaultgen.evaluation.results import Failure
from vaultgen.evaluation.thresholds.choice import ThresholdGoal, choose_threshold
from vaultgen.evaluation.tuning.candidates import leaders
from vaultgen.evaluation.tuning.nested import inner_score, within
from vaultgen.jobs.keys import key_of
from vaultgen.notes.studied import studied_binary

KNN = "[models.m]\nestimator = 'sklearn.neighbors.KNeighborsClassifier'\n"
SGD = "[models.m]\nestimator = 'sklearn.linear_model.SGDClassifier'\n"
LOGISTIC = "[models.m]\nestimator = 'sklearn.linear_model.LogisticRegression'\n"
NEIGHBOURS = KNN + "search = { n_neighbors = [1, 5, 15, 45] }\n"
FEW_FOLDS = "folds = 3\nrepeats = 2\n"


def on(table, folder, settings, question):
    save(folder, table)
    return ask(question, folder, "table.csv", f"target = 'label'\n{FEW_FOLDS}{settings}")


def result_on(table, folder, settings):
    return on(
        table,
        folder,
        settings,
        lambda context: context.evaluation.result(context.evaluation.models[0]),
    )


def labels(found):
    return [each.candidate.label for each in found]


@pytest.mark.parametrize(
    ("metric", "scoring"), [("accuracy", "accuracy"), ("log_loss", "neg_log_loss")]
)
def test_it_agrees_with_scikit_learns_nested_grid_search(tmp_path, metric, scoring):
    search = "search = { n_neighbors = [1, 3, 9, 27, 45], weights = ['uniform', 'distance'] }"
    settings = f"test_size = 0.25\n[evaluation]\nmetric = '{metric}'\n{KNN}{search}"
    result = result_on(plain(240, seed=2), tmp_path, settings)
    data = result.cv.data
    X, y = data.train.X, data.train.y

    def searched(X, y, folds):
        model = Pipeline([("scale", StandardScaler()), ("knn", KNeighborsClassifier())])
        grid = {"knn__n_neighbors": [1, 3, 9, 27, 45], "knn__weights": ["uniform", "distance"]}
        return GridSearchCV(model, grid, scoring=scoring, cv=folds, refit=first_best).fit(X, y)

    def first_best(results):
        return results["mean_test_score"].round(10).argmax()  # Or rounding would break ties.

    def values(search):
        return {key.removeprefix("knn__"): value for key, value in search.best_params_.items()}

    for number, (train, held) in enumerate(data.folds):
        inner = searched(X[train], y[train], within(data, number).folds)
        assert result.cv.specs[number].params == values(inner)
        assert result.cv.choices[number].score == pytest.approx(
            abs(inner.cv_results_["mean_test_score"].max())
        )
        assert result.cv.predictions.scores[held] == pytest.approx(inner.predict_proba(X[held]))
    assert len(set(labels(result.cv.choices))) > 1
    final = searched(X, y, data.all_folds)
    assert result.model.spec.params == values(final)
    assert f"n_neighbors={values(final)['n_neighbors']}" in result.model.info.expression
    curve = np.abs(final.cv_results_["mean_test_score"])
    assert [trial.score for trial in result.search.trials] == pytest.approx(curve)
    assert (result.fit.predictions.predicted == final.predict(data.test.X)).all()


def test_on_shuffled_labels_the_nested_score_stays_at_chance_and_the_best_does_not(tmp_path):
    """A random tree is a fresh lottery ticket with each seed."""
    model = "[models.m]\nestimator = 'sklearn.tree.ExtraTreeClassifier'\n"
    search = f"search = {{ random_state = {list(range(6))} }}"
    settings = f"[evaluation]\nmetric = 'accuracy'\n{model}preprocess = false\n{search}"
    nested, best = [], []
    for seed in range(8):
        table = pd.DataFrame(np.random.default_rng(seed).normal(size=(120, 8)).round(2))
        table = table.add_prefix("x").assign(label=["no", "yes"] * 60)
        result = result_on(table, tmp_path, settings)
        nested.append(result.cv.mean("accuracy"))
        best.append(result.search.best.score)
    assert np.mean(nested) == pytest.approx(0.5, abs=0.03)
    assert np.mean(best) > 0.54


@pytest.mark.parametrize("split", ["group = 'site'", "order_by = 'day'"])
def test_a_folds_held_rows_have_no_say_in_its_choice(tmp_path, split):
    async def choices(context):
        (model,), data = context.evaluation.models, context.data
        y, held = data.train.y.copy(), data.folds[-1].held
        y[held] = 1 - y[held]
        flipped = replace(data, train=replace(data.train, y=y))
        return [
            (await context.evaluation.fold_choices(model, each))[-1] for each in (data, flipped)
        ]

    table = plain(300, site=[f"s{at // 6}" for at in range(300)], day=np.arange(300))
    table = table.drop(columns="day" if "site" in split else "site")
    first, second = on(table, tmp_path, f"{split}\n{NEIGHBOURS}", choices)
    assert first.score is not None
    assert first == second


@pytest.mark.parametrize("classes", [("no", "yes"), ("a", "b", "c")])
def test_the_binary_lessons_get_nested_answers(tmp_path, classes):
    binary = on(plain(150, classes), tmp_path, NEIGHBOURS, lambda context: studied_binary(context))
    assert {*labels(binary.choices)} != {f"n_neighbors = {binary.model.spec.params['n_neighbors']}"}
    for number, (fold, choice) in enumerate(zip(binary.data.folds, binary.choices, strict=True)):
        positive = int(binary.data.train.y[binary.oof.truth][0])
        fit = fit_fold(binary.data, choice.candidate.spec, number, positive)
        assert binary.oof.scores[fold.held] == pytest.approx(fit.predictions.scores[:, 1])


def test_by_cost_each_candidate_gets_its_own_threshold_and_the_final_model_keeps_it(tmp_path):
    async def both(context):
        result = await context.evaluation.result(context.evaluation.models[0])
        return (
            result,
            await context.evaluation.thresholded(result),
            context.evaluation.positive,
            context.evaluation.metric.costs,
        )

    settings = f"[evaluation]\ncosts = {{ miss = 3, false_alarm = 1 }}\n{NEIGHBOURS}"
    result, decision, positive, costs = on(plain(240), tmp_path, settings, both)
    truth = result.cv.truth == positive
    for trial in result.search.trials:
        scores = trial.cv.predictions.scores[:, positive]
        flagged = scores >= np.r_[scores, np.inf][:, None]
        cheapest = (3 * (truth & ~flagged) + (flagged & ~truth)).mean(axis=1).min()
        assert trial.score == pytest.approx(cheapest, abs=0.05)  # It also has the second round.
    assert result.search.best.score == min(trial.score for trial in result.search.trials)
    own = result.search.best.cv.predictions.scores[:, positive]
    assert decision.threshold == choose_threshold(truth, own, True, ThresholdGoal(costs, None))


def test_without_probabilities_another_metric_stands_in_for_log_loss(tmp_path):
    settings = f"[evaluation]\nmetric = 'log_loss'\n{SGD}search = {{ alpha = [0.001, 0.1] }}"
    assert result_on(plain(90), tmp_path, settings).search.criterion.metric.name == "roc_auc"


def test_a_new_value_fits_only_that_value(tmp_path, monkeypatch):
    asked, run = [], InlineScheduler.run

    def recorded(self, function, *arguments, **options):
        if function in (fit_fold, inner_score):
            asked[-1][key_of(function, arguments).name] = arguments[1].params["n_neighbors"]
        return run(self, function, *arguments, **options)

    monkeypatch.setattr(InlineScheduler, "run", recorded)
    for values in ([1, 15], [1, 5, 15]):
        asked.append({})
        result_on(plain(90), tmp_path, f"{KNN}search = {{ n_neighbors = {values} }}")
    assert [k for key, k in asked[1].items() if key not in asked[0]] == [5] * 12


@pytest.mark.parametrize(
    ("model", "named"),
    [
        (KNN + "search = { n_neighbours = [1, 3] }", "n_neighbors"),
        (KNN + "search = { n_neighbors = [3, 0] }", "Got 0"),
        (KNN + "search = { weights = ['uniform', 'distant'] }", "distant"),
        (LOGISTIC + "search = { class_weight = ['balanced', { yse = 2 }] }", "yse"),
        (SGD + "search = { loss = ['hinge', 'log_loss'] }", "declare a model for each"),
    ],
)
def test_a_bad_candidate_is_refused_before_training(tmp_path, model, named):
    with pytest.raises(InputError, match=rf"\[models.m\].*{named}"):
        on(plain(), tmp_path, model, lambda context: asyncio.sleep(0))


def test_a_candidate_that_cannot_be_fitted_is_left_out_and_named(tmp_path):
    result = result_on(plain(90), tmp_path, KNN + "search = { n_neighbors = [500, 40, 3] }")
    # A fold has the rows for 40, but the folds within it do not.
    assert labels(result.search.left_out) == ["n_neighbors = 500", "n_neighbors = 40"]
    assert labels(result.search.trials) == ["n_neighbors = 3"]


def test_an_early_fold_chooses_among_the_candidates_that_it_has_the_rows_for(tmp_path):
    settings = f"order_by = 'day'\n{KNN}search = {{ n_neighbors = [20, 3] }}"
    result = result_on(plain(200, day=np.arange(200)), tmp_path, settings)
    first, *_, last = result.cv.choices
    assert labels(first.left_out) == ["n_neighbors = 20"]
    assert first.candidate.label == "n_neighbors = 3"
    assert last.left_out == result.search.left_out == ()


def test_the_model_fails_only_if_every_candidate_does(tmp_path):
    result = result_on(plain(), tmp_path, KNN + "search = { n_neighbors = [500, 600] }")
    assert isinstance(result, Failure)
    assert "n_neighbors = 500" in result.reason


def test_search_overrules_params_and_a_tie_goes_to_the_first_listed(tmp_path):
    model = KNN + "params = { leaf_size = 5, p = 1 }\nsearch = { leaf_size = [40, 20, 40, 30] }"
    result = result_on(plain(90), tmp_path, model)
    assert len(result.search.leaders) == len(result.search.trials) == 3
    for spec in (result.model.spec, *result.cv.specs):
        assert spec.params == {"leaf_size": 40, "p": 1}


def test_a_whole_number_and_a_share_are_different_candidates(tmp_path):
    model = "[models.m]\nestimator = 'sklearn.tree.DecisionTreeClassifier'\n"
    search = result_on(plain(90), tmp_path, model + "search = { max_features = [1, 1.0] }").search
    assert labels(search.trials) == ["max_features = 1", "max_features = 1.0"]
    assert search.trials[0].score != search.trials[1].score


def test_leaders_ignore_rounding_and_undefined_scores():
    assert leaders([0.3, math.nan, 0.1 + 0.2, 0.2], 1) == [0, 2]
    assert leaders([math.nan, 0.3, 0.2], -1) == [2]
    assert leaders([math.nan, math.nan], 1) == [0, 1]


def test_python_gets_the_model_that_the_notes_report(tmp_path):
    result = result_on(plain(150), tmp_path, NEIGHBOURS)
    settings = f"[data]\nsource = 'table.csv'\ntarget = 'label'\n{FEW_FOLDS}{NEIGHBOURS}"
    (tmp_path / "vaultgen.toml").write_text(settings, encoding="utf-8")
    chosen = vaultgen.model(tmp_path, "m")[-1].n_neighbors
    assert chosen == result.model.spec.params["n_neighbors"] != 1
