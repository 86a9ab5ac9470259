import re

import numpy as np
import pytest
from scipy.integrate import trapezoid
from support.checked import checked, gives, unreproduced_in
from support.models import BAYES, DUMMY, RIDGE, STUMP, declared, learnable
from support.writing import written

BROKEN = "sklearn.naive_bayes.MultinomialNB"  # It refuses standardised features.
SHIFTED = """
from sklearn.linear_model import RidgeClassifier

class Shifted(RidgeClassifier):
    def decision_function(self, X):
        return super().decision_function(X) + 1000 * self.coef_.sum()
"""
OTHER_METRICS = [pytest.param(name, marks=pytest.mark.slow) for name in ("accuracy", "f1_macro")]


def compare(folder, frame, metric="balanced_accuracy", **models):
    settings = f"[evaluation]\nmetric = '{metric}'\n{declared(**models)}"
    return checked("model_comparison", folder, frame, settings)


def named_in_result(note):
    (paragraph,) = (line for line in note.body.splitlines() if line.endswith("^winner"))
    return re.findall(r"\[\[(\w+)]]", paragraph)


def titles(note, name):
    return [model.title for model in note.draft.values[name]]


def test_models_within_noise_are_tied_and_show_their_training_rows(tmp_path):
    note = compare(tmp_path, learnable(), Ridge=RIDGE, Stump=(*STUMP, "max_rows = 50"))
    gives(note, lead="tied", beat_dummy="all")
    assert sorted(named_in_result(note)) == ["Ridge", "Stump"]
    assert re.search(r"max_rows.*\[\[Stump]].* 50 .* 90 ", note.body)


def test_a_clear_lead_is_a_win(tmp_path):
    """A stump has two leaves, so it cannot name three classes."""
    frame = learnable(labels=("a", "b", "c"))
    note = compare(tmp_path, frame, Stump=STUMP, Centroid="sklearn.neighbors.NearestCentroid")
    assert named_in_result(note) == ["Centroid"]
    gives(note, lead="clear", gap="higher")


@pytest.mark.parametrize("metric", ["balanced_accuracy", *OTHER_METRICS])
def test_with_shuffled_labels_no_model_beats_the_dummy(tmp_path, metric):
    frame = learnable(180, ("a", "b", "c"))
    frame["label"] = np.random.default_rng(0).permutation(list(frame["label"]))
    models = {"Dummy": DUMMY, "Ridge": RIDGE, "Bayes": BAYES}
    gives(compare(tmp_path, frame, metric, **models), beat_dummy="none")
    settings = f"target = 'label'\n[evaluation]\nmetric = '{metric}'\n{declared(**models)}"
    notes = written(["models"], tmp_path, "table.csv", settings)
    assert "higher" not in [notes[title].draft.verdicts["standing"] for title in models]


@pytest.mark.parametrize("labels", ["ab", pytest.param("abc", marks=pytest.mark.slow)])
@pytest.mark.parametrize("model", [BAYES, RIDGE])
@pytest.mark.parametrize("metric", ["roc_auc", "average_precision", "log_loss", "cost"])
def test_every_metric_ranks_and_is_reproduced(tmp_path, metric, model, labels):
    settings = f"positive = 'a'\n[evaluation]\nmetric = '{metric}'\n"
    settings += "costs = { miss = 3, false_alarm = 1 }\n"
    frame = learnable(180, tuple(labels), step=3)
    settings += declared(One=model, Two=DUMMY)
    note = checked("model_comparison", tmp_path, frame, settings)
    unranked = (metric, model) == ("log_loss", RIDGE)
    ranking = note.draft.values["ranking"]
    assert ranking.winner.model.title == ("Two" if unranked else "One")
    assert len(ranking.unranked) == unranked
    assert unreproduced_in(note, tmp_path, settings) == []


def test_fits_whose_scores_have_different_scales_are_never_pooled(tmp_path):
    (tmp_path / "mine.py").write_text(SHIFTED, encoding="utf-8")
    note = compare(tmp_path, learnable(step=2), "roc_auc", Ridge=RIDGE, Shifted="mine.py:Shifted")
    ranking, ((_, steady), (_, shifted)) = (note.draft.values[n] for n in ("ranking", "curves"))
    assert [*map(ranking.score, ranking.results)] == pytest.approx([steady.roc_auc] * 2)
    assert (shifted.tp.tolist(), shifted.fp.tolist()) == (steady.tp.tolist(), steady.fp.tolist())
    drawn = trapezoid(np.r_[0, shifted.recall], np.r_[0, shifted.false_positive_rate])
    assert drawn == pytest.approx(shifted.roc_auc, abs=0.01)


def test_one_model_is_compared_with_the_dummy_alone(tmp_path):
    note = compare(tmp_path, learnable(), Ridge=RIDGE)
    gives(note, beat_dummy="all", lead="alone")


@pytest.mark.parametrize(("estimator", "failed"), [(DUMMY, []), (BROKEN, ["Only"])])
def test_with_no_model_that_learns_there_is_nothing_to_compare(tmp_path, estimator, failed):
    note = compare(tmp_path, learnable(), Only=estimator)
    gives(note, beat_dummy="no entrant")
    assert titles(note, "failed") == failed


def test_a_failed_model_is_named_and_not_ranked(tmp_path):
    note = compare(tmp_path, learnable(), Ridge=RIDGE, Broken=BROKEN)
    assert re.search(r"\[!warning].*\n>.*\[\[Broken]]", note.body)
    assert "| [[Broken]]" not in note.body


def test_a_tiny_class_leaves_the_gap_in_doubt(tmp_path):
    frame = learnable(step=0)
    frame["label"] = np.where(np.arange(len(frame)) % 24, "no", "yes")
    note = compare(tmp_path, frame, Stump=STUMP, Ridge=RIDGE)
    assert note.draft.values["paired_lead"].difference.doubt
    gives(note, gap="tie")
