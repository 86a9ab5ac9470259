"""The Python, TOML and Jinja examples in the manual of release 0.2.0 still work."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from support.docs import code_blocks
from support.files import CHECKOUT
from support.reading import notes_of, properties
from support.tables import plain

import vaultgen

pytestmark = pytest.mark.slow

RELEASE = "19f2f8e"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def released(page, language):
    command = ["git", "show", f"{RELEASE}:docs/{page}.md"]
    return code_blocks(subprocess.check_output(command, cwd=CHECKOUT, encoding="utf-8"), language)


def new_vault(name, settings, files):
    vault = Path(name)
    vault.mkdir()
    for file, text in {"vaultgen.toml": "\n".join(settings), **files}.items():
        (vault / file).write_text(text, encoding="utf-8")
    return vault


def test_its_models_template_and_python_work_on_the_chosen_lessons():
    lessons = released("own-course", "toml")[0]
    vault = new_vault(
        "my-vault",
        ['[data]\nsource = "iris"', lessons, "[models.knn]", *released("own-models", "toml")],
        {
            "my_models.py": released("own-models", "python")[0],
            "Report.md.j2": released("own-notes", "jinja")[0],
        },
    )
    program = {}
    exec(released("getting-started", "python")[0], program)

    notes, data = notes_of(vault), program["data"]
    assert program["report"].problems == ()
    accuracy = properties(notes["Models/K Nearest Neighbors.md"])["accuracy"]
    assert accuracy == round(program["knn"].score(data.X_test, data.y_test), 4)
    for title in ("Extra Trees", "PCA then KNN", "Tuned KNN", "Nearest Neighbor"):
        assert f"| [[{title}]] | 0." in notes["Report.md"]
    assert "![[roc-curve.svg" in notes["Report.md"]
    assert Path("site/report.html").is_file()


def test_its_table_costs_lesson_and_predictions_work():
    rows = np.arange(120)
    visits = plain(
        len(rows),
        treatment=rows % 7,
        postcode=1000 + rows % 3,
        patient=rows // 3,
        mass=rows * 7 % 30,
    ).rename(columns={"label": "diagnosis"})
    _, lesson, paper = released("own-course", "toml")
    vault = new_vault(
        "notes",
        [
            *released("own-data", "toml"),
            "[evaluation]",
            *released("findings", "toml"),
            lesson,
            paper.removeprefix("[course]"),
            "[models.forest]\nparams = { n_estimators = 10 }",
        ],
        {
            "visits.csv": visits.to_csv(index=False),
            "trees.py": released("own-course", "python")[0],
            "Trees.md.j2": released("own-course", "jinja")[0],
        },
    )
    assert vaultgen.build(vault).problems == ()
    notes = notes_of(vault)
    assert properties(notes["Findings.md"])["metric"] == "cost"
    assert "1, 2, 4, 8 and 16 reach at best" in notes["Trees.md"]
    assert (vault / "Figures/Trees - accuracy-by-depth.svg").is_file()

    visits.drop(columns="diagnosis")[1:11].to_csv("applicants.csv", index=False)
    program = {}
    exec(released("predicting", "python")[0], program)
    assert list(program["model"].classes_) == ["no", "yes"]
    assert program["model"].predict_proba(program["rows"]).shape == (10, 2)
