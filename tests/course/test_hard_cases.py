"""Lessons on data that once made their sentences false, silly or at odds with a figure."""

import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis, QuadraticDiscriminantAnalysis
from support.arithmetic import equations
from support.checked import checked, checked_notes
from support.model_lessons import APART, BAYES, FOREST, LDA, NOISE, Y, declare, lesson, table
from support.reading import reproduce_block

import vaultgen
from vaultgen.evaluation.inspection.calibration import reliability
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign

STUDY_LDA = declare(LDA)


def frame(X, labels=("1", "2")):
    return pd.DataFrame(X.round(3), columns=list("abc")).assign(label=np.take(labels, Y))


def test_the_lender_is_told_for_either_positive_class(tmp_path):
    topics = ["precision_recall", "f1_score"]
    notes = checked_notes(topics, tmp_path, frame(APART, ("good", "bad")), STUDY_LDA)
    (story,) = (each for each in notes["Precision and Recall"].body.split("\n") if "lender" in each)
    assert re.search("good customer is positive.*precision.*bad risk is positive.*recall", story)
    assert "lender" not in notes["F1 Score"].body


def mistaken(vault, change):
    X = NOISE + 12 * Y[:, None]
    rows = frame(X).assign(d=np.arange(len(X)) % 7)
    return checked("error_analysis", vault, change(rows), STUDY_LDA)


def test_error_analysis_without_a_mistake_shows_none(tmp_path):
    note = mistaken(tmp_path, lambda rows: rows)
    assert note.draft.verdicts["commonest"] == "none"
    assert note.rows == {}


def test_one_mistake_is_spoken_of_as_one_and_its_gaps_are_shown(tmp_path):
    def empty_a_row(rows):
        rows.loc[3, ["a", "b", "c"]] = None
        return rows[(Y == 0) | (rows.index < 80)]

    note = mistaken(tmp_path, empty_a_row)
    assert note.draft.values["cv"].scores.errors == 1
    assert "That one mistake is taking **class 2** for **class 1**." in note.body
    assert "mixes up the digits" in note.body
    assert not re.search("in 1 case|first few|some of those", note.body + str(note.rows))
    assert note.draft.verdicts["gaps"]
    assert "| 3 | (gap) |" in note.rows["Error Analysis - Confident mistakes"]


@pytest.mark.parametrize(
    ("estimator", "heading"), [(BAYES, "var_smoothing"), (FOREST[0], "And on")]
)
def test_an_experiment_prints_no_second_score_for_the_model(tmp_path, estimator, heading):
    X = np.column_stack([APART[:, :2], Y * NOISE[:, 2]])
    body = lesson(tmp_path, table(tmp_path, X), estimator).body
    (paragraph,) = (each for each in body.split("\n") if heading in each)
    assert not re.search(r"\d%|0\.\d{2}", paragraph)


def test_cross_validation_gives_the_pooled_score_and_the_mean_of_the_folds(tmp_path):
    note = checked("cross_validation", tmp_path, "iris")
    folds = [each.right / len(each.held) for each in note.draft.values["rounds"]]
    printed = {each.right for each in equations(note.body)}
    assert {round(np.mean(folds), 4), round(note.draft.values["accuracy"], 4), 0.86, 0.7} <= printed


def test_lda_compares_like_ratios_and_draws_its_clouds_beside_those_of_qda(tmp_path):
    note = lesson(tmp_path, table(tmp_path, APART), LDA)
    (wines,) = equations(f"${note.draft.values['by_variance']}$")
    assert wines.right > 12.5
    plane, clouds = note.figures["model-it-clouds"].plot.arguments
    for ours, model in zip(
        clouds, (LinearDiscriminantAnalysis(), QuadraticDiscriminantAnalysis()), strict=True
    ):
        theirs = model.fit(plane.data.train.X, plane.data.train.y).predict(plane.grid())
        assert (ours.regions.ravel() == theirs).mean() > 0.99


@pytest.mark.parametrize(("wrong", "title"), [(40, ""), (300, "overconfident")])
def test_a_curve_is_titled_overconfident_only_if_it_looks_so(wrong, title):
    said = np.repeat([0.001, 0.999], 1000)
    truth = np.arange(2000) >= 1000 + wrong
    measured = reliability(SamplingDesign.independent(truth, 0), said)
    assert (measured.temper, measured.visible_temper) == ("overconfident", title)


def test_what_introduces_or_describes_private_rows_is_withheld_with_them(tmp_path):
    topics = [
        "terminology",
        "confusion_matrix",
        "error_analysis",
        "classification_models",
        "models",
    ]
    rows = frame(NOISE + Y[:, None])
    notes = checked_notes(topics, tmp_path, rows, declare("sklearn.neighbors.KNeighborsClassifier"))
    assert len(notes) >= len(topics)
    shown = r"\b[Hh]ere are .{0,12}(rows|few)|Row numbers|is the query|(marker|point) on another"
    for note in notes.values():
        assert not re.search(shown, note.body), note.title
    assert (
        "Here are 5 rows" in notes["Dataset Terminology"].rows["Dataset Terminology - Example rows"]
    )


def test_a_new_vault_opens_in_reading_view_with_all_its_files(default_vault, default_notes):
    app = json.loads((default_vault / ".obsidian/app.json").read_text(encoding="utf-8"))
    assert (app["defaultViewMode"], app["showUnsupportedFiles"]) == ("preview", True)
    assert [path for path, text in default_notes.items() if "%%" in text] == []


def test_no_reproduce_block_gives_logistic_regression_the_deprecated_c(default_notes):
    blocks = [block for note in default_notes.values() if (block := reproduce_block(note))]
    calls = [call for block in blocks for call in re.findall(r"LogisticRegression\(.*", block)]
    assert len(calls) > 5
    assert [call for call in calls if "C=" in call] == []


def test_a_build_inside_a_vault_says_where_to_read_and_names_the_clashes_once(tmp_path):
    (tmp_path / ".obsidian").mkdir()
    (tmp_path / "Uni").mkdir()
    (tmp_path / "ML").mkdir()
    for name in ("Uni/Home.md", "Uni/Timetable.md"):
        (tmp_path / name).write_text("Mine.\n")
    settings = "[data]\nsource = 'iris'\n[course]\nlessons = []\n[models.dummy]\n"
    (tmp_path / "ML/vaultgen.toml").write_text(settings)
    said = "\n".join(vaultgen.build(tmp_path / "ML").lines())
    assert "open ML/Home in your Obsidian vault" in said and "Open folder" not in said
    assert "wrong file: Uni/Home.md." in said
    (tmp_path / "ML/vaultgen.toml").write_text(settings + "params.strategy = 'most_frequent'\n")
    assert "Uni/Home.md" not in "\n".join(vaultgen.build(tmp_path / "ML").lines())
