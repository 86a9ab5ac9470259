"""The notes of a vault whose models search."""

import numpy as np
import pytest
from support.reading import remains, unreproduced
from support.tables import plain, save
from support.writing import settings_text, written

KNN = """[models.knn]
estimator = 'sklearn.neighbors.KNeighborsClassifier'
search = { n_neighbors = [1, 5, 15] }
"""
RIVAL = """[models.rival]
estimator = 'sklearn.linear_model.LogisticRegression'
search = { class_weight = [{ b = 3 }, 'balanced'], C = [0.01, 10] }
"""
OWN = """[models.knn]
estimator = 'own.py:pipeline'
search = { kneighborsclassifier__n_neighbors = [1, 5, 15] }
"""
PIPELINE = """from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
pipeline = make_pipeline(KNeighborsClassifier())
"""
OUT_OF_FOLD = [
    "binary_classifier", "confusion_matrix", "roc_curve", "calibration", "error_analysis",
    "model_comparison",
]  # fmt: skip


def notes_on(table, folder, settings, topics):
    save(folder, table)
    (folder / "own.py").write_text(PIPELINE, encoding="utf-8")
    settings = f"target = 'label'\n{settings}"
    (folder / "vaultgen.toml").write_text(settings_text("table.csv", settings), "utf-8")
    return written(topics, folder, "table.csv", settings)


@pytest.mark.parametrize(
    ("classes", "data", "evaluation", "models"),
    [
        ("ab", "", "costs = { miss = 1.5, false_alarm = 1 }", KNN + RIVAL),
        ("abc", "", "", OWN),
        ("ab", "order_by = 'day'", "", KNN + RIVAL),
    ],
    ids=["costs", "own pipeline", "ordered"],
)
def test_reproduce_blocks_print_the_nested_numbers(tmp_path, classes, data, evaluation, models):
    table = plain(180, tuple(classes), **({"day": np.arange(180)} if data else {}))
    settings = f"{data}\n[evaluation]\nmodel = 'knn'\n{evaluation}\n{models}"
    notes = notes_on(table, tmp_path, settings, OUT_OF_FOLD)
    choices = notes["Binary Classifier"].draft.values["binary"].choices
    assert len({each.candidate for each in choices}) > 1
    for title, note in notes.items():
        assert remains(note.body) + unreproduced(note.body + "\n", tmp_path) == [], title


def report(folder, model, evaluation=""):
    notes = notes_on(plain(180), folder, f"[evaluation]\n{evaluation}\n{model}", ["models"])
    for title, note in notes.items():
        if "has no results" not in note.body:
            assert remains(note.body) + unreproduced(note.body + "\n", folder) == [], title
    (note,) = (note for title, note in notes.items() if title.endswith(" Results"))
    return note


@pytest.mark.parametrize("evaluation", ["", "costs = { miss = 2, false_alarm = 1 }"])
def test_the_nested_score_of_the_report_is_the_one_that_ranks(tmp_path, evaluation):
    values = report(tmp_path, KNN, evaluation).draft.values
    assert values["searched"]["nested"] == values["ranking"].score(values["result"])


def test_each_parameter_gets_a_curve_through_the_final_choice(tmp_path):
    search = "n_neighbors = [15, 1, 500, 5], weights = ['uniform', 'distance'], p = [1]"
    note = report(tmp_path, KNN.replace("n_neighbors = [1, 5, 15]", search))
    searched = note.draft.values["searched"]
    numbers, words = searched["profiles"]
    assert (numbers.values, numbers.numeric) == (("1", "5", "15", "500"), True)
    assert (words.values, words.numeric) == (('"uniform"', '"distance"'), False)
    assert [(len(each.points), len(each.others)) for each in (numbers, words)] == [(3, 3), (2, 4)]
    assert numbers.final.score == words.final.score == searched["search"].best.score
    assert "n_neighbors = 500" in note.body


def test_a_value_is_called_better_only_beyond_noise(tmp_path):
    tree = "[models.m]\nestimator = 'sklearn.tree.DecisionTreeClassifier'\nsearch = "
    table = plain(180, clue=np.arange(180) % 2 * 3 + np.random.default_rng(0).normal(size=180))
    verdicts = [
        notes_on(table, tmp_path, tree + search, ["models"]).popitem()[1].draft.verdicts
        for search in ("{ min_samples_leaf = [5, 60, 80] }", "{ max_depth = [50, 60, 70] }")
    ]
    assert [each["values_matter"] for each in verdicts] == ["all", "cannot tell"]
    assert [each["edges"] for each in verdicts] == [[("min_samples_leaf", "smallest")], []]


def test_a_failed_search_keeps_its_heading_block_and_figure(tmp_path):
    note = report(tmp_path, KNN.replace("[1, 5, 15]", "[500]"))
    assert "## What the search chose" in note.body
    assert "^search" in note.body
    assert "model-knn-search" in note.figures
