"""Each model's full report."""

import re

import numpy as np
import pandas as pd
import pytest
import yaml
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from support.models import RIDGE, declared, learnable
from support.reading import remains, unreproduced, wrong_arithmetic
from support.tables import read, save
from support.writing import ask, settings_text, written

import vaultgen
from vaultgen.errors import InputError
from vaultgen.planning.obsidian_files import obsidian_files

LOGISTIC = "sklearn.linear_model.LogisticRegression"
BAYES = "sklearn.naive_bayes.GaussianNB"
DUMMY = "sklearn.dummy.DummyClassifier", "params = { strategy = 'prior' }"
FOREST = "sklearn.ensemble.RandomForestClassifier", "params = { n_estimators = 20 }"
COSTS = "costs = { miss = 3, false_alarm = 2 }"
WRAPPERS = """\
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, TunedThresholdClassifierCV

def searched():
    return GridSearchCV(LogisticRegression(), {"C": [1e-9, 0.1]}, scoring="neg_log_loss", cv=2)

def tuned():
    return TunedThresholdClassifierCV(LogisticRegression(), cv=2)
"""


def write(folder, frame, evaluation="", topics=("models",), data="", **chosen):
    settings = f"target = 'label'\n{data}\n[evaluation]\n{evaluation}\n{declared(**chosen)}"
    source = save(folder, frame).name
    (folder / "vaultgen.toml").write_text(settings_text(source, settings), "utf-8")
    notes = written(topics, folder, source, settings)
    assert not any(remains(note.body) + wrong_arithmetic(note.body) for note in notes.values())
    return notes


def loans(rows=400, classes=("good", "bad")):
    """`account` says most, through its many values, and `amount` a little."""
    random = np.random.default_rng(0)
    account, amount = random.integers(0, 6, rows), random.normal(3000, 1200, rows).round()
    risk = (account % 2) * 3 + amount / 2000 + random.logistic(size=rows)
    label = np.array(classes)[pd.qcut(risk, len(classes), labels=False)]
    frame = pd.DataFrame({"account": [f"kind {'ABCDEF'[at]}" for at in account], "amount": amount})
    return frame.assign(noise=random.normal(size=rows).round(3), label=label)


@pytest.mark.parametrize(
    ("evaluation", "title", "direction"),
    [(COSTS, "cost", "ASC"), ("metric = 'roc_auc'", "ROC AUC", "DESC")],
)
def test_lesson_report_and_base_speak_in_the_rankings_measure(
    tmp_path, evaluation, title, direction
):
    notes = write(tmp_path, loans(), evaluation, Ridge=RIDGE, Dummy=DUMMY)
    lesson, report = notes["Ridge"], notes["Ridge Results"]
    score = f"{report.draft.values['ranking'].score(report.draft.values['result']):.4f}"
    assert lesson.draft.verdicts["standing"] == report.draft.verdicts["standing"] == "yes"
    assert notes["Dummy"].draft.verdicts["standing"] == "is"
    assert re.search(rf"{title}\D+\*\*{score}\*\*.*\^scores", lesson.body)
    assert lesson.draft.results[f"cross-validated {title}"] == score
    assert f"{lesson.draft.properties['cv_score']:.4f}" == score
    assert "[[Ridge Results]]" in lesson.body
    assert report.path == "Results/Ridge Results.md"

    async def base(context):
        return yaml.safe_load(obsidian_files(context)["Models.base"])

    settings = f"target = 'label'\n[evaluation]\n{evaluation}\n{declared(Ridge=RIDGE)}"
    (view,) = ask(base, tmp_path, "table.csv", settings)["views"]
    assert view["sort"] == [{"property": "cv_score", "direction": direction}]


def test_a_model_that_log_loss_cannot_rank_has_its_report(tmp_path):
    notes = write(tmp_path, loans(), "metric = 'log_loss'", Ridge=RIDGE)
    assert {note.draft.verdicts["standing"] for note in notes.values()} == {"unranked"}
    assert notes["Ridge"].draft.properties["cv_score"] is None


def test_the_dummys_empty_figures_are_left_out_but_their_files_stay(tmp_path):
    report = write(tmp_path, loans(), Dummy=DUMMY)["Dummy Results"]
    assert set(report.figures) == {"model-dummy-curves", "model-dummy-probes"}
    assert ".svg" not in report.body


def test_a_title_that_another_models_report_needs_is_refused(tmp_path):
    models = declared(Ridge=RIDGE) + f"\n[models.b]\nestimator = '{BAYES}'\ntitle = 'ridge results'"
    with pytest.raises(InputError, match=r"models\.ridge.*'Ridge Results'"):
        written(["models"], tmp_path, "iris", models)


def test_a_column_of_categories_gets_all_their_credit(tmp_path):
    shallow = FOREST[0], "params = { n_estimators = 20, max_depth = 4 }"
    notes = write(tmp_path, loans(), COSTS, Forest=shallow)
    found = notes["Forest Results"].draft.values["importance"]
    assert (found.metric.name, found.clear[0].name) == ("roc_auc", "account")
    names, shares, _ = notes["Forest"].draft.figures["importances"].arguments
    assert (sorted(names), shares.sum()) == (["account", "amount", "noise"], pytest.approx(1))
    assert notes["Forest"].draft.values["top_input"] == "account"


def test_the_learning_curve_is_given_in_numbers(tmp_path):
    report = write(tmp_path, loans(), Forest=FOREST)["Forest Results"]
    points = report.draft.values["learning"].points
    assert points[-1].seen > 0.99 > points[-1].held
    assert all(
        f"{each:.4f}" in report.body for each in (points[-1].seen, *(p.held for p in points))
    )


def test_a_model_that_learns_random_labels_by_heart_relies_on_nothing(tmp_path):
    frame = loans()
    frame["label"] = np.random.default_rng(1).permutation(list(frame["label"]))
    said = write(tmp_path, frame, Forest=FOREST)["Forest Results"].draft.verdicts
    assert said["reliance"] == "within noise"


@pytest.mark.parametrize("model", [LOGISTIC, RIDGE])
def test_a_wrong_label_is_the_most_confident_mistake_and_stays_among_the_rows(tmp_path, model):
    frame = loans().assign(label=lambda rows: np.where(rows["amount"] > 3000, "bad", "good"))
    planted = read(tmp_path, frame).data.train.numbers[0]
    frame.loc[planted - 2, "amount"] = 6543 if frame["label"][planted - 2] == "good" else 123
    report = write(tmp_path, frame, It=model)["It Results"]
    surest, amount = report.draft.values["mistakes"][0], frame["amount"][planted - 2]
    assert (surest.number, surest.cells[0]) == (planted, amount)
    assert f"| {amount:,.0f} |" in report.rows["It Results - Confident mistakes"]
    assert f"| {amount:,.0f} |" not in report.body
    assert ("model-it-reliability" in report.figures) == (model == LOGISTIC)


def test_a_frozen_classifier_is_refused(tmp_path):
    code = "from sklearn import dummy, frozen\n"
    code += "model = frozen.FrozenEstimator(dummy.DummyClassifier().fit([[0], [1]], ['a', 'b']))\n"
    (tmp_path / "mine.py").write_text(code, encoding="utf-8")
    with pytest.raises(InputError, match=r"may have seen the rows.*`predictions`"):
        write(tmp_path, loans(), Done="mine.py:model")


def test_a_users_own_search_shows_what_it_fitted(tmp_path):
    (tmp_path / "mine.py").write_text(WRAPPERS, encoding="utf-8")
    report = write(tmp_path, loans(), Grid="mine.py:searched")["Grid Results"]
    assert report.body.count("`C=0.1`") == 7, "at last, in five folds, and among all parameters"
    assert "C=1.0" not in report.body
    assert report.draft.values["strength"] == 0.1


def test_a_tuned_threshold_is_the_only_one_called_the_default(tmp_path):
    (tmp_path / "mine.py").write_text(WRAPPERS, encoding="utf-8")
    topics = "models", "decision_threshold", "pr_curve"
    notes = write(tmp_path, loans(), "", topics, Tuned="mine.py:tuned")
    report, lesson = notes["Tuned Results"], notes["Decision Threshold"]
    result = report.draft.values["result"]
    assert report.draft.verdicts["default"] == "tuned"
    for fit in (result.fit, *result.cv.fits):
        assert f"{fit.learned.threshold.value:.4g}" in report.body
    assert lesson.draft.verdicts["default"] == "inexact"
    on_this_model = lesson.body.split("## Worked example")[1].partition("## Test yourself")[0]
    assert "default" not in on_this_model
    assert "default" not in notes["Precision-Recall Curve"].body


@pytest.mark.parametrize(
    ("classes", "positive"), [("ab", "a"), ("ab", "b"), ("abc", "a"), ("abc", "c")]
)
def test_an_odds_ratio_is_what_its_change_does_to_the_fitted_model(tmp_path, classes, positive):
    frame = loans(classes=tuple(classes))
    frame.loc[::9, "amount"] = np.nan
    report = write(tmp_path, frame, data=f"positive = '{positive}'", It=LOGISTIC)["It Results"]
    data, odds = vaultgen.load(tmp_path), report.draft.values["odds"]
    model = make_pipeline(data.preprocessing, LogisticRegression()).fit(data.X_train, data.y_train)

    def logs(column, value):
        (chances,) = np.log(model.predict_proba(data.X_train[:1].assign(**{column: [value]})))
        return chances[odds.classes] - chances[odds.against]

    changes = [each for column in odds.columns for each in column]
    assert sorted(each.kind for each in changes) == ["category"] * 5 + ["gap"] + ["number"] * 2
    assert classes.index(positive) in odds.classes
    for each in changes:
        pair = each.levels or (each.step, 0.0)
        if each.kind == "gap":
            pair = np.nan, data.X_train[each.column].median()
        assert each.logs == pytest.approx(logs(each.column, pair[0]) - logs(each.column, pair[1]))
        assert report.draft.values["ratio"](each.logs[0]) in report.body
    assert (odds.columns[0][0].column, report.draft.verdicts["penalty"]) == ("account", "l2")


def test_a_rare_category_or_class_has_no_odds_ratio(tmp_path):
    frame = loans()
    frame.loc[10:14, "label"] = "fraud"
    frame.loc[:3, "account"] = "Lady Pemberton"
    report = write(tmp_path, frame, It=LOGISTIC)["It Results"]
    odds, names = report.draft.values["odds"], report.draft.values["result"].cv.data.classes
    assert odds.withheld == 1
    assert {names[at] for at in (*odds.classes, odds.against)} == {"good", "bad"}
    assert "Pemberton" not in report.body


@pytest.mark.slow
@pytest.mark.parametrize("evaluation", [COSTS, "metric = 'average_precision'"])
def test_every_report_can_be_reproduced(tmp_path, evaluation):
    capped = BAYES, "max_rows = 50"
    notes = write(tmp_path, learnable(step=1), evaluation, It=RIDGE, Few=capped, Dummy=DUMMY)
    assert [unreproduced(f"{note.body}\n", tmp_path) for note in notes.values()] == [[]] * 6


@pytest.mark.parametrize(
    ("data", "cap"), [("order_by = 'day'", ""), ("group = 'day'", ""), ("", "max_rows = 10")]
)
def test_time_order_groups_and_a_small_cap_all_get_a_curve(tmp_path, data, cap):
    frame = loans().assign(day=np.arange(400) // 10)
    report = write(tmp_path, frame, data=data, Bayes=(BAYES, cap), Ridge=RIDGE)["Bayes Results"]
    points = report.draft.values["learning"].points
    assert (points[-1].rows == 10) == bool(cap)
    assert np.isfinite([points[-1].seen, *(each.held for each in points)]).all()
