import re
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.linear_model import RidgeClassifier
from sklearn.pipeline import make_pipeline
from support.browser import chromium
from support.layout import text_faults
from support.model_lessons import FOREST, write
from support.models import RIDGE, declared, learnable
from support.reading import unreproduced
from support.tables import save
from support.writing import ask, drafted, settings_text

import vaultgen
from vaultgen.evaluation.metrics.scores import Scores
from vaultgen.findings.models import verdicts
from vaultgen.plots.svg import draw_svg
from vaultgen.plots.theme import class_colour

SGD = "sklearn.linear_model.SGDClassifier"
SVC = "sklearn.svm.SVC"
FORTY = tuple(f"variety {number:02}" for number in range(40))
LABELS_ONLY = """\
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.tree import DecisionTreeClassifier

class Blunt(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.tree_ = DecisionTreeClassifier(random_state=0).fit(X, y)
        return self

    def predict(self, X):
        return self.tree_.predict(X)
"""


def unwritten(folder, frame, **chosen):
    """The drafts of the notes, with their properties and plots."""
    settings = f'target = "label"\n{declared(**chosen)}'
    notes = ask(partial(drafted, ["models"]), folder, save(folder, frame).name, settings)
    return [note.draft for note in notes]


def loaded(folder, **chosen):
    settings = settings_text("table.csv", f'target = "label"\n{declared(**chosen)}')
    (folder / "vaultgen.toml").write_text(settings, encoding="utf-8")
    return vaultgen.load(folder)


def plain_ridge(folder):
    data = loaded(folder, Ridge=RIDGE)
    model = make_pipeline(data.preprocessing, RidgeClassifier())
    return data, model.fit(data.X_train, data.y_train)


def test_a_model_without_probabilities_gets_curves_from_its_decision_scores(tmp_path):
    note = write(tmp_path, learnable(step=1), Ridge=RIDGE)["Ridge Results"]
    data, model = plain_ridge(tmp_path)
    truth, scores = data.y_test == "yes", model.decision_function(data.X_test)
    areas = metrics.average_precision_score(truth, scores), metrics.roc_auc_score(truth, scores)
    assert not note.draft.values["result"].fit.predictions.probabilities
    assert note.draft.verdicts["ranking"] == "between"
    assert "| yes | {:.4f} | {:.4f} |".format(*areas) in note.body


def test_the_properties_are_the_scores_in_the_note(tmp_path):
    notes = write(tmp_path, learnable(step=1), Ridge=RIDGE)
    text, properties = notes["Ridge Results"].body, notes["Ridge"].draft.properties
    assert re.search(
        r"\| Ridge \| {cv_score:.4f} \|.*\| {test_score:.4f}".format(**properties), text
    )
    folds = "| {cv_accuracy:.4f} | {cv_balanced_accuracy:.4f} | {cv_f1_macro:.4f} |"
    assert folds.format(**properties) in text
    assert re.search(r"\| {accuracy:.4f} \| \S+ \| {f1_macro:.4f}".format(**properties), text)


def test_a_model_with_no_scores_at_all_has_no_curves(tmp_path):
    (tmp_path / "mine.py").write_text(LABELS_ONLY, encoding="utf-8")
    topics = ["models", "model_comparison"]
    notes = write(tmp_path, learnable(), topics, Blunt="mine.py:Blunt", Ridge=RIDGE)
    assert "model-blunt-curves" not in notes["Blunt Results"].figures
    assert "model-ridge-curves" in notes["Ridge Results"].figures
    assert notes["Blunt"].draft.verdicts["standing"] == "yes"
    assert "[[Blunt]]" in notes["Model Comparison"].body.rpartition(".svg")[2]


def test_a_convergence_warning_shows_only_in_its_own_models_note(tmp_path):
    hasty = "sklearn.linear_model.Perceptron", "params = { max_iter = 1 }"
    notes = write(tmp_path, learnable(), Hasty=hasty, Ridge=RIDGE)
    assert "[!warning]" in notes["Hasty Results"].body
    assert "Maximum number" in notes["Hasty Results"].errors["Hasty Results - Warnings"]
    assert "[!warning]" not in notes["Ridge Results"].body


def test_a_failed_models_note_gives_the_reason_and_no_number(tmp_path):
    broken = "sklearn.naive_bayes.ComplementNB"
    note = write(tmp_path, learnable(), Broken=broken)["Broken"]
    text = note.body
    assert "ValueError: Negative values in data" in note.errors["Broken - Error"]
    assert not re.search(r"\d\.\d{3}", text)
    assert "^" not in text.partition("\n\n")[0], "binding gives the first paragraph its own id"
    assert set(note.draft.properties.values()) == {broken, None}


def test_test_rows_with_a_twin_are_also_scored_without_it(tmp_path):
    frame = learnable(step=1)
    # Twins that differ in class show that these are no copies, so the split may part them.
    relabelled = frame[-6:].assign(label=np.roll(frame["label"][-6:], 1))
    note = write(tmp_path, pd.concat([frame, frame[:40], relabelled]), Ridge=RIDGE)["Ridge Results"]
    data, model = plain_ridge(tmp_path)
    alone = ~(
        data.X_test["mass"].isin(data.X_train["mass"])
        & data.X_test["mass"].isin(frame["mass"][:40])
    ).to_numpy()
    accuracy = model.score(data.X_test[alone], data.y_test[alone])
    assert f"| {accuracy:.4f} |" in note.body
    untwinned = note.draft.values["untwinned"]
    assert (untwinned.rows, untwinned.accuracy) == (alone.sum(), pytest.approx(accuracy))
    assert re.search(rf"\[\[The Dataset\]\]\D+{(~alone).sum()}\D+{alone.sum()}\b", note.body)


def test_a_table_without_twins_does_not_mention_them(tmp_path):
    note = write(tmp_path, learnable(), Ridge=RIDGE)["Ridge Results"]
    assert note.draft.values["untwinned"] is None
    assert "[[The Dataset]]" not in note.body


@pytest.mark.parametrize(
    ("predicted", "counts", "verdict"),
    [
        ([0, 0, 1, 1, 2, 2], [], "none"),
        ([0, 0, 0, 0, 0, 0], [2, 2], "one answer"),
        ([0, 1, 1, 1, 2, 2], [1], "single"),
        ([0, 1, 1, 2, 2, 2], [1, 1], "all different"),
        ([1, 1, 0, 0, 2, 2], [2, 2], "shared lead"),
        ([1, 1, 1, 0, 2, 2], [2, 1], "one leads"),
    ],
)
def test_the_pattern_of_mistakes(predicted, counts, verdict):
    scores = Scores.of(np.arange(6) // 2, np.array(predicted), 3)
    assert verdicts.mistakes(scores, counts) == verdict


@pytest.mark.slow
def test_lessons_on_a_table_can_be_reproduced(tmp_path):
    chosen = {"Descent": SGD, "Machine": SVC}
    notes = write(tmp_path, learnable(step=2), **chosen)
    loaded(tmp_path, **chosen)
    assert [unreproduced(f"{note.body}\n", tmp_path) for note in notes.values()] == [[]] * 4
    assert notes["Descent"].draft.figures["weight-images"].about.built_in == "digits"


@pytest.mark.slow
def test_of_forty_classes_the_weakest_are_shown_and_all_are_listed(tmp_path):
    note, results = write(tmp_path, learnable(480, FORTY), Ridge=RIDGE).values()
    assert len(re.findall(r"^\| variety \d+ \| 3 \|", results.body, re.MULTILINE)) == 10
    assert len(re.findall(r"^> \| variety \d+ \| 3 \|", results.body, re.MULTILINE)) == 40
    assert note.draft.values["report"]["mistakes"]
    assert re.search(r"“variety \d+”[^“]+“variety \d+” \(\d+ times?\)", note.body)


@pytest.mark.slow
def test_figures_of_forty_classes_stay_legible(tmp_path):
    frame = learnable(480, FORTY)
    frame = pd.concat([frame, learnable(480, FORTY, step=6.1)[::10]])  # Classes 0, 10, 20 and 30.
    notes = unwritten(tmp_path, frame, Descent=SGD, Machine=SVC, Forest=FOREST)
    plane = notes[0].figures["boundary"].arguments[0]
    assert len(set(map(class_colour, plane.class_ids))) == len(plane.data.classes) == 8
    with chromium() as browser:
        page, file = browser.new_page(), tmp_path / "figure.svg"
        for note in notes:
            for name, plot in note.figures.items():
                file.write_bytes(draw_svg(plot.function, plot.arguments))
                assert text_faults(page, file) == [], (note.id, name)
