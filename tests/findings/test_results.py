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
from support.tables import save
from support.writing import ask, written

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
    (folder / "vaultgen.toml").write_text(f"[data]\nsource = '{source}'\n{settings}", "utf-8")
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
    assert "more_data" not in report.draft.verdicts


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


def test_a_wide_gap_and_a_narrow_one_are_judged_consistently(tmp_path):
    """Neither model is shown to be the better, so neither gap is shown to cost anything."""
    notes = write(tmp_path, loans(), Forest=FOREST, Bayes=BAYES)
    wide, narrow = (notes[f"{name} Results"].draft for name in ("Forest", "Bayes"))
    assert wide.values["learning"].curve.seen.value > 0.99
    assert wide.verdicts["gap"]
    assert wide.verdicts["overfits"].answer == "cannot tell"
    assert not narrow.verdicts["overfits"]


def test_a_model_that_learns_random_labels_by_heart_overfits(tmp_path):
    frame = loans()
    frame["label"] = np.random.default_rng(1).permutation(list(frame["label"]))
    said = write(tmp_path, frame, Forest=FOREST)["Forest Results"].draft.verdicts
    assert (said["overfits"].answer, said["reliance"]) == ("yes", "within noise")


def test_twelve_positives_give_no_firm_verdict_on_a_modest_effect(tmp_path):
    frame = loans(320).assign(label=["bad"] * 16 + ["good"] * 304)
    frame["amount"] += 600 * (frame["label"] == "bad")
    report = write(tmp_path, frame, Bayes=BAYES, Ridge=RIDGE)["Bayes Results"].draft
    assert report.values["result"].cv.data.counts.min() == 12
    calls = [report.verdicts[name] for name in ("overfits", "underfits", "more_data")]
    assert {call.answer for call in calls} == {"cannot tell"}
    assert report.values["importance"].clear == ()
    assert len(report.values["learning"].curve.probed.held.folds) == 3


def test_a_users_own_search_shows_what_it_fitted(tmp_path):
    (tmp_path / "mine.py").write_text(WRAPPERS, encoding="utf-8")
    report = write(tmp_path, loans(), Grid="mine.py:searched")["Grid Results"]
    assert report.body.count("`C=0.1`") == 5, "at last, in three folds, and among all parameters"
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
    curve = report.draft.values["learning"].curve
    assert (curve.probed.rows == 10) == bool(cap)
    assert np.isfinite([curve.seen.value, *(each.held.value for each in curve.points)]).all()
