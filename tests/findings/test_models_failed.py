"""A failed fit replaces only the results."""

import re

import pytest
from support.curriculum import TOPICS
from support.model_lessons import APART, declare, table
from support.reading import remains
from support.writing import written

from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.fitting.fits import FitFailed
from vaultgen.notes.public_plots import NO_RESULT

PACKAGES = {
    "DummyClassifier": "dummy",
    "DecisionTreeClassifier": "tree",
    "GaussianNB": "naive_bayes",
    "HistGradientBoostingClassifier": "ensemble",
    "KNeighborsClassifier": "neighbors",
    "LinearDiscriminantAnalysis": "discriminant_analysis",
    "MLPClassifier": "neural_network",
    "MultinomialNB": "naive_bayes",
    "RandomForestClassifier": "ensemble",
    "SVC": "svm",
}
KINDS = [t.estimator.replace("*", "RidgeClassifier") for t in TOPICS.values() if t.estimator]
OF_THE_FIT = {"boundary", "confusion", "importances", "weights"}


def notes_on(kind, vault, source):
    params = "strategy = 'uniform'" * (kind == "DummyClassifier")
    model = declare(f"sklearn.{PACKAGES.get(kind, 'linear_model')}.{kind}", params)
    model += "scale = false\n" * (kind == "MultinomialNB")  # It refuses negative values.
    settings = "target = 'label'\n" * source.endswith(".csv") + model
    return written(["models"], vault, source, settings).values()


def fail_the_fit(monkeypatch):
    succeed = Evaluation._result

    async def result(evaluation, model):
        if model.declared:
            raise FitFailed("ValueError: no *luck*")
        return await succeed(evaluation, model)

    monkeypatch.setattr(Evaluation, "_result", result)


def outline(note):
    anchors = re.findall(r"(?m)^#+ .*|\^[\w-]+$", note.body)
    return anchors, note.description, note.aliases, note.formulas, note.questions, note.rows


@pytest.mark.parametrize("images", [False, pytest.param(True, marks=pytest.mark.slow)])
@pytest.mark.parametrize("kind", KINDS)
def test_every_lesson_stands_without_its_fit(tmp_path, monkeypatch, kind, images):
    source = "digits" if images else table(tmp_path, APART + 5)
    fitted, full = notes_on(kind, tmp_path, source)
    fail_the_fit(monkeypatch)
    failed, empty = notes_on(kind, tmp_path, source)

    assert outline(failed) == outline(fitted)
    assert outline(empty)[:-1] == outline(full)[:-1]  # Only a fit has mistakes to list.
    assert empty.figures.keys() == full.figures.keys()
    assert not re.search(r"\d\.\d{4}", empty.body.partition("## Scores")[2])
    assert remains(failed.body + empty.body) == []
    callout = failed.body.split("\n\n")[1]
    assert callout.startswith("> [!failure]")
    assert f"![[{failed.title} - Error]]" in callout
    assert failed.errors == {f"{failed.title} - Error": "`ValueError: no *luck*`"}
    assert "no *luck*" not in failed.body + empty.body
    assert "[!failure]" not in fitted.body
    assert failed.figures.keys() == fitted.figures.keys()
    own_images = images and kind != "SGDClassifier"  # Its stencils come from a fit of their own.
    of_the_fit = {f"model-it-{name}" for name in OF_THE_FIT | {"weight-images" * own_images}}
    blank = {name for name, shown in failed.figures.items() if shown.plot is NO_RESULT}
    assert blank == of_the_fit & fitted.figures.keys()
    assert list(failed.draft.properties) == list(fitted.draft.properties)
    filled = [name for name, value in failed.draft.properties.items() if value]
    assert [name for name in filled if not name.startswith("param_")] == ["estimator"]
    assert failed.draft.results == {"fit": "failed"}
    assert not re.search(r"\d\.\d{4}", failed.body.partition("## Scores")[2])


def test_a_lesson_whose_experiments_fail_too_gives_way_to_the_general_text(tmp_path, monkeypatch):
    succeed = Evaluation.cross_validate

    async def cross_validate(evaluation, spec):
        if spec.class_name == "RandomForestClassifier":
            raise FitFailed("MemoryError")
        return await succeed(evaluation, spec)

    monkeypatch.setattr(Evaluation, "cross_validate", cross_validate)
    fail_the_fit(monkeypatch)
    note, _ = notes_on("RandomForestClassifier", tmp_path, table(tmp_path, APART))
    assert note.template == "findings/models"
    assert "`ValueError: no *luck*`" in note.errors.values()
