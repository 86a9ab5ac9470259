"""Findings, on small tables in which the answer is known."""

import numpy as np
import pandas as pd
import pytest
from matplotlib.figure import Figure
from support.checked import checked, gives, unreproduced_in
from support.models import DUMMY, RIDGE, declared, learnable
from support.writing import InlineScheduler, ask, drafted

from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.metrics.scores import Counts
from vaultgen.evaluation.thresholds.sweep import Steps
from vaultgen.findings.summary.figures import ThresholdInUse, trade_curve
from vaultgen.jobs.keys import key_of

LOGISTIC = "sklearn.linear_model.LogisticRegression"
TREE = "sklearn.tree.DecisionTreeClassifier", "params = { min_samples_leaf = 30 }"
COSTS = "costs = { miss = 5, false_alarm = 1 }"
LABELS_ONLY = """
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.linear_model import RidgeClassifier

class Terse(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.inner_ = RidgeClassifier().fit(X, y)
        self.classes_ = self.inner_.classes_
        return self

    def predict(self, X):
        return self.inner_.predict(X)
"""


def loans(rows=1200, seed=0):
    """Risk rises with `debt` and falls with `savings`. In the north, neither says anything."""
    random = np.random.default_rng(seed)
    debt, savings, noise = random.normal(size=(3, rows)).round(3)
    region = random.choice(["north", "south", "east", "west"], rows)
    odds = np.where(region == "north", -1, 3 * debt - 2 * savings - 2)
    label = np.where(random.logistic(size=rows) < odds, "yes", "no")
    columns = {"debt": debt, "savings": savings, "noise": noise, "region": region, "label": label}
    return pd.DataFrame(columns)


def findings(folder, frame, evaluation="", **models):
    settings = f"[evaluation]\n{evaluation}\n{declared(**models or {'Logistic': LOGISTIC})}"
    note = checked("summary", folder, frame, settings)
    assert unreproduced_in(note, folder, settings) == []
    return note


def test_it_names_the_model_its_drivers_and_its_blind_spot(tmp_path):
    note = findings(tmp_path, loans(), Logistic=LOGISTIC, Ridge=RIDGE, Dummy=DUMMY)
    said, values = note.draft.properties, note.draft.values
    assert {said["best_model"], *said["tied_with"]} == {"logistic", "ridge"}
    assert (said["metric"], said["beats_dummy"]) == ("roc_auc", True)
    assert said["top_features"] == ["debt", "savings"]
    assert [driver.pushes[0].shape for driver in values["drivers"]] == ["rises", "falls"]
    gives(note, lead="tied", threshold="usual", test="agrees", spots="found")
    gives(note, level=False, few_mistakes=False, misses_most=False)
    missed = [spot.kind for spot in values["spots"]]
    assert "north" in [values["value_name"](kind.column, kind.value) for kind in missed]


@pytest.mark.parametrize("model", [LOGISTIC, RIDGE])
def test_costs_lower_the_threshold_and_beat_both_ways_of_doing_nothing(tmp_path, model):
    plain, note = (findings(tmp_path, loans(), goal, Only=model) for goal in ("", COSTS))
    said, values = note.draft.properties, note.draft.values
    gives(note, threshold="costs")
    assert said["threshold"] < plain.draft.properties["threshold"]
    assert said["cv_score"] < min(
        values["cost"](plain.draft.values["point"].oof), *values["idle"][0]
    )
    assert said["cv_score"] == pytest.approx(values["cost"](values["point"].oof), abs=0.03)
    assert len(values["point"].in_folds) == 5
    truth = values["ranking"].winner.cv.truth == 1
    flagged = values["point"].predictions.scores[:, 1] >= said["threshold"]
    found, alarms = (flagged & truth).sum(), (flagged & ~truth).sum()
    assert f"find {found} of {truth.sum()}, with {alarms} false" in " ".join(note.body.split())


def test_a_lead_within_noise_is_a_best_bet_if_the_model_beats_guessing(tmp_path):
    note = findings(tmp_path, loans(), "costs = { miss = 7, false_alarm = 1 }")
    gives(note, lead="none", advised=True)
    assert not note.draft.properties["beats_dummy"]


def test_a_target_recall_is_about_met_on_rows_that_did_not_choose_it(tmp_path):
    note = findings(tmp_path, loans(), "target_recall = 0.9")
    gives(note, threshold="recall")
    point = note.draft.values["point"]
    assert point.oof.recall == pytest.approx(0.9, abs=0.03)
    assert point.test.recall > 0.85


def test_shuffled_labels_get_no_recommendation(tmp_path):
    frame = loans(400)
    frame["label"] = np.random.default_rng(0).permutation(list(frame["label"]))
    note = findings(tmp_path, frame, COSTS, Logistic=LOGISTIC, Tree=TREE)
    assert (note.draft.properties["beats_dummy"], note.draft.properties["top_features"]) == (
        False,
        [],
    )
    gives(note, advised=False)
    assert ("That is no better" in note.body) != note.draft.verdicts["ahead"]
    assert note.draft.properties["tied_with"] == []
    assert set(note.figures) == {"findings-threshold", "findings-drivers"}


@pytest.mark.parametrize(("goal", "basis"), [("", "many classes"), (COSTS, "costs")])
def test_three_classes_have_a_threshold_only_for_a_goal(tmp_path, goal, basis):
    note = findings(tmp_path, learnable(300, ("a", "b", "c")), goal)
    gives(note, threshold=basis)
    assert ("threshold" in note.draft.properties) == bool(goal)


def test_equal_models_share_the_lead_and_few_mistakes_cast_doubt_on_the_interval(tmp_path):
    frame = loans(300).assign(label=lambda rows: np.where(rows["debt"] > 0, "yes", "no"))
    frame["debt"] += 3 * np.sign(frame["debt"])
    frame.loc[:2, "debt"] *= -1
    note = findings(tmp_path, frame, "metric = 'accuracy'", Logistic=LOGISTIC, Ridge=RIDGE)
    gives(note, level=True, few_mistakes=True)
    assert "shares the highest" in note.body
    assert "too narrow" in note.body


def test_a_hidden_category_is_a_driver_without_numbered_values(tmp_path):
    random = np.random.default_rng(0)
    shop = random.integers(32, size=400)
    label = np.where((shop % 2 == 0) ^ (random.random(400) < 0.05), "yes", "no")
    frame = loans(400).assign(shop=[f"S{each}" for each in shop], label=label)
    note = findings(tmp_path, frame)
    assert note.draft.properties["top_features"] == ["shop"]
    assert "only if `categorical` lists it" in note.body and "“value " not in note.body


def test_a_stray_label_changes_neither_the_metric_nor_the_score(tmp_path):
    frame = loans(150)
    frame.loc[7, "label"] = "Yse"
    note, clean = (findings(tmp_path, rows) for rows in (frame, frame.drop(7)))
    assert note.draft.properties == clean.draft.properties
    assert "1 row with a label that fewer" in note.body and "Yse" not in note.body


@pytest.mark.parametrize(("goal", "missed"), [("", True), ("target_recall = 0.8", False)])
def test_the_headline_says_when_the_default_threshold_misses_most(tmp_path, goal, missed):
    note = findings(tmp_path, loans(300), goal, Timid=(LOGISTIC, "params = { C = 0.005 }"))
    gives(note, advised=True, misses_most=missed)
    assert ("`target_recall`" in note.body.partition("## Which model")[0]) == missed


def test_a_copied_rare_class_does_not_make_noise_look_predictable(tmp_path):
    frame = loans(300).assign(label=["yes"] * 30 + ["no"] * 270)
    frame = pd.concat([frame, *[frame[:30]] * 8], ignore_index=True)
    forest = "sklearn.ensemble.RandomForestClassifier", "params = { n_estimators = 10 }"
    said = findings(tmp_path, frame, Forest=forest).draft.properties
    assert said["cv_score"] == pytest.approx(0.5, abs=0.15)
    assert (said["beats_dummy"], said["top_features"]) == (False, [])


def test_costs_ask_for_no_further_fit(tmp_path, monkeypatch):
    asked, run = [], InlineScheduler.run

    def recorded(self, function, *arguments, **options):
        if any(isinstance(each, EstimatorSpec | dict) for each in arguments):
            asked[-1].add(key_of(function, arguments).name)
        return run(self, function, *arguments, **options)

    monkeypatch.setattr(InlineScheduler, "run", recorded)
    for goal in ("", COSTS):
        asked.append(set())
        checked("summary", tmp_path, loans(), f"[evaluation]\n{goal}\n{declared(It=RIDGE)}")
    assert asked[0] == asked[1] != set()


def test_a_class_called_1_is_named_with_its_column_and_the_results_are_linked(tmp_path):
    frame = loans(300)
    note = findings(tmp_path, frame.assign(label=1 * (frame["label"] == "yes")))
    assert "“label = 1”" in note.body
    assert "“1”" not in note.body
    assert "[[Logistic Results]]" in note.body


@pytest.mark.parametrize("complete", [True, False])
def test_the_threshold_figure_claims_nothing_between_its_stops(complete):
    steps = Steps(np.array([0.2, 0.6]), np.array([10, 4]), np.array([8, 1]), complete)
    figure = Figure()
    trade_curve(figure, ThresholdInUse(steps, 0.5, Counts(9, 1, 6, 4), (0, 1)), None, "score")
    for line in figure.axes[0].lines[:2]:
        assert line.get_drawstyle() == "steps-pre" if complete else line.get_linestyle() == "None"


def test_a_model_without_scores_has_no_threshold(tmp_path):
    (tmp_path / "terse.py").write_text(LABELS_ONLY, encoding="utf-8")
    note = findings(tmp_path, learnable(), COSTS, Terse="terse.py:Terse")
    gives(note, threshold="labels only")
    assert note.draft.properties["threshold"] is None


@pytest.mark.parametrize("model", [DUMMY, "sklearn.naive_bayes.MultinomialNB"])
def test_with_no_working_model_there_is_no_advice(tmp_path, model):
    gives(findings(tmp_path, learnable(), Only=model), lead="none")


@pytest.mark.parametrize(("metric", "warned"), [("balanced_accuracy", True), ("auto", False)])
def test_home_says_when_the_cut_alone_crowns_a_model(tmp_path, metric, warned):
    """The weaker model sees one feature, but cuts where a rare class needs it."""
    random = np.random.default_rng(0)
    label = np.arange(6000) % 25 == 0
    frame = pd.DataFrame(random.normal(size=(6000, 4)).round(3) + 0.9 * label[:, None])
    frame = frame.add_prefix("x").assign(label=np.where(label, "yes", "no"))
    stump = TREE[0], "params = { max_depth = 3, class_weight = 'balanced' }"
    settings = f"[evaluation]\nmetric = '{metric}'\n{declared(Logistic=LOGISTIC, Stump=stump)}"
    (tmp_path / "table.csv").write_text(frame.to_csv(index=False), encoding="utf-8")

    async def home(context):
        (note,) = await drafted(["home"], context)
        return note.draft.verdicts["win_by_threshold"]

    assert ask(home, tmp_path, "table.csv", f"target = 'label'\n{settings}") == warned
