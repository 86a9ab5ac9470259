"""The evaluation notes, on models whose scores the tests dictate."""

import re

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix_at_thresholds
from support import reading, tables
from support.curriculum import TOPICS
from support.writing import ask, drafted, rendered

EVALUATION = [name.partition("/")[2] for name in TOPICS if name.startswith("evaluation/")]
ECHO = """
import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin

class Echo(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.classes_ = np.unique(y)
        return self
    def decision_function(self, X):
        return np.asarray(X, dtype=float)[:, 0]
    def predict(self, X):
        return self.classes_[(self.decision_function(X) > 0).astype(int)]
"""
ECHO_MODEL = "[models.echo]\ntitle = 'Echo'\nestimator = 'echo.py:Echo'\nscale = false\n"
BAYES_MODEL = "[models.bayes]\ntitle = 'Bayes'\nestimator = 'sklearn.naive_bayes.GaussianNB'\n"
YES = np.arange(240) % 4 == 0
NOISE = np.random.default_rng(0).uniform(-1, 1, 240).round(4)
SCORES = {
    "overlapping": np.where(YES, 0.5, -0.5) + NOISE,
    "separated": np.where(YES, 2, -2) + NOISE,
    "cautious": np.where(YES, 0, -1.1) + NOISE,
    "silent": np.where(YES, -4, -5) + NOISE,
    "backwards": np.where(YES, -0.5, 0.5) + NOISE,
    "blind": NOISE,
}


def notes_on(vault, frame, settings, topics=EVALUATION):
    (vault / "echo.py").write_text(ECHO)
    tables.save(vault, frame)

    async def write(context):
        return rendered(await drafted(topics, context), context, vault)

    return ask(write, vault, "table.csv", f"target = 'label'\n{settings}")


def scored(name):
    return pd.DataFrame({"score": SCORES[name].round(4), "label": np.where(YES, "yes", "no")})


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """The notes for each kind of score, in a vault with no dummy, SGD or forest."""
    settings = f"[evaluation]\nmodel = 'echo'\n{ECHO_MODEL}"
    return {
        name: notes_on(tmp_path_factory.mktemp(name), scored(name), settings) for name in SCORES
    }


@pytest.mark.parametrize("name", SCORES)
def test_every_note_is_finished_whatever_the_scores(written, name):
    for note in written[name].values():
        assert reading.remains(note.body) + reading.wrong_arithmetic(note.body) == []


@pytest.mark.parametrize(
    ("title", "question", "verdict", "true_of"),
    [
        ("Binary Classifier", "against_dummy", "lower", {"backwards", "blind"}),
        ("Binary Classifier", "against_dummy", "higher", {"separated", "cautious"}),
        ("Confusion Matrix", "mistakes", "only misses", {"cautious", "silent"}),
        ("Confusion Matrix", "mistakes", "none", {"separated"}),
        ("Decision Threshold", "heaps", "apart", {"separated"}),
        ("ROC Curve", "against_chance", "tie", {"blind"}),
        ("ROC Curve", "against_chance", "lower", {"backwards"}),
        ("ROC or PR Curve", "unmoved", True, {"separated"}),
        ("Calibration", "against_baseline", "tie", {"blind"}),
        ("Error Analysis", "commonest", "none", {"separated"}),
    ],
)
def test_a_verdict_is_given_only_where_it_is_true(written, title, question, verdict, true_of):
    given = {name: written[name][title].draft.verdicts[question] for name in SCORES}
    assert {name for name in SCORES if given[name] == verdict} == true_of


@pytest.mark.parametrize(
    ("title", "value", "absent_from"),
    [
        ("Precision and Recall", lambda values: values["counts"].precision, {"silent"}),
        ("Precision-Recall Curve", lambda values: values["sweep"].target, {"backwards", "blind"}),
        ("ROC Curve", lambda values: values["counts"].fp, {"separated", "cautious", "silent"}),
        ("ROC or PR Curve", lambda values: values["rarities"][0][2], {"silent"}),
    ],
)
def test_a_note_does_without_only_what_the_scores_lack(written, title, value, absent_from):
    assert {name for name in SCORES if not value(written[name][title].draft.values)} == absent_from


def test_a_model_without_probabilities_has_curves_but_no_calibration(written):
    notes = written["overlapping"]
    calibration = notes["Calibration"]
    assert [model.title for model in calibration.draft.values["unable"]] == ["Echo"]
    assert "| [[Echo]] |" in calibration.body
    assert not calibration.draft.values["best"].model.declared
    assert not notes["Decision Threshold"].draft.values["binary"].oof.probabilities
    assert "roc-curve" in notes["ROC Curve"].figures


@pytest.mark.parametrize("name", ["overlapping", "silent"])
def test_the_interactive_counts_are_scikit_learns(written, name):
    note = written[name]["Decision Threshold"]
    shown, oof = (
        note.figures["threshold-tradeoff"].plot.interactive,
        note.draft.values["binary"].oof,
    )
    assert shown["thresholds"] == sorted(set(shown["thresholds"]))
    assert (shown["positives"], shown["negatives"]) == (oof.truth.sum(), (~oof.truth).sum())
    _, fp, _, tp, cuts = confusion_matrix_at_thresholds(oof.truth, oof.scores)
    passed = [(cuts >= threshold).sum() for threshold in shown["thresholds"]]
    assert shown["fp"] == np.r_[0, fp][passed].tolist()
    assert shown["tp"] == np.r_[0, tp][passed].tolist()
    start = shown["start"]
    assert (shown["fp"][start], shown["tp"][start]) == (oof.counts.fp, oof.counts.tp)


def test_one_stray_score_is_no_overlap_of_the_heaps(tmp_path, written):
    frame = scored("separated")
    frame.loc[[1, 2], "score"] = 2.5  # Negatives. The test set may take one.
    notes = notes_on(tmp_path, frame, ECHO_MODEL, ["decision_threshold"])
    assert notes["Decision Threshold"].draft.verdicts["heaps"] == "strays"
    assert written["overlapping"]["Decision Threshold"].draft.verdicts["heaps"] == "overlap"


def test_the_most_confident_mistakes_have_their_rows_in_the_file(tmp_path):
    frame = scored("overlapping")
    frame.loc[1:40:4, "score"] = np.arange(10) + 7.125  # Negatives, all.
    note = notes_on(tmp_path, frame, ECHO_MODEL, ["error_analysis"])["Error Analysis"]
    listed = re.findall(
        r"(?m)^\| (\d+) \| no \| yes \|.* (\S+) \|$",
        note.rows["Error Analysis - Confident mistakes"],
    )
    lines = (tmp_path / "table.csv").read_text().splitlines()
    assert [lines[int(row) - 1] for row, _ in listed] == [f"{value},no" for _, value in listed]
    values = [float(value) for _, value in listed]
    assert values == sorted(values, reverse=True)
    assert values[4] > 7
    assert ".125" not in note.body, "values of rows stay out of the published note"


def test_forty_classes_have_their_worst_confusions_listed(tmp_path):
    y = np.arange(800) % 40
    twinned = np.where(y == 31, 7, y)
    frame = tables.plain(800, [f"kind {at:02}" for at in range(40)])
    frame["length"] = (twinned + np.random.default_rng(0).normal(0, 0.25, 800)).round(3)
    note = notes_on(tmp_path, frame[["length", "label"]], BAYES_MODEL, ["error_analysis"])
    body = note["Error Analysis"].body
    worst = re.findall(r"(?m)^\| kind (\d+) \| kind (\d+) \| (\d+) \|", body)
    assert len(worst) == 8
    assert {*worst[0][:2]} == {"07", "31"}
    assert not note["Error Analysis"].draft.values["numbered"]


def test_a_second_curve_is_compared_within_noise(tmp_path):
    line = "[models.line]\ntitle = 'Line'\nestimator = 'sklearn.linear_model.LogisticRegression'\n"
    settings = f"[evaluation]\nmodel = 'echo'\n{ECHO_MODEL}{line}"

    def rival(name):
        note = notes_on(tmp_path, scored(name), settings, ["roc_curve"])["ROC Curve"]
        assert "[[Line]]" in note.body
        return note.draft.verdicts["rival"]

    assert (rival("backwards"), rival("overlapping")) == ("higher", "tie")
