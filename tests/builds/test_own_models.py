"""Users' own models, as the manual shows them."""

import re

import pytest
from sklearn.decomposition import PCA
from sklearn.ensemble import ExtraTreesClassifier
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from support.docs import examples
from support.files import replace_in, snapshot
from support.reading import notes_of, properties
from support.soundness import faults

import vaultgen
from vaultgen.cli import main

pytestmark = pytest.mark.slow

FRAGILE = """\
import os
from sklearn.neighbors import NearestCentroid

class Fragile(NearestCentroid):
    def fit(self, X, y):
        ACTION
        return super().fit(X, y)
"""


def add_settings(vault, text):
    with (vault / "vaultgen.toml").open("a", encoding="utf-8") as settings:
        settings.write(f"\n{text}")


def test_the_documented_models_join_the_vault(vault_copy):
    add_settings(vault_copy, "\n".join(examples("docs/own-models.md", "toml")))
    (vault_copy / "my_models.py").write_text(examples("docs/own-models.md", "python")[0])
    assert vaultgen.build(vault_copy).problems == ()

    notes, data = notes_of(vault_copy), vaultgen.load(vault_copy)
    canvas = (vault_copy / "Concept Map.canvas").read_text(encoding="utf-8")
    independent = {
        "Extra Trees": ExtraTreesClassifier(30, random_state=42),
        "PCA then KNN": make_pipeline(PCA(0.9, random_state=42), KNeighborsClassifier(3)),
        "Nearest Neighbor": KNeighborsClassifier(1),
    }
    for title, model in independent.items():
        found = properties(notes[f"Models/{title}.md"])
        assert found["accuracy"] == round(
            model.fit(data.X_train, data.y_train).score(data.X_test, data.y_test), 4
        )
        assert "machine_learning/model" in found["tags"]
        assert f"[[{title}]]" in notes["Models/Model Comparison.md"]
        assert f"Models/{title}.md" in canvas
    first, second = (
        re.findall(r"(?m)^## .*", notes[f"Models/{t}.md"])
        for t in ("K Nearest Neighbors", "Nearest Neighbor")
    )
    assert first == second
    assert not list(vault_copy.rglob("__pycache__"))
    assert faults(vault_copy) == []


@pytest.mark.parametrize(
    ("action", "reason"),
    [("raise MemoryError('no room')", "no room"), ("os._exit(3)", "ended abruptly")],
)
def test_a_model_that_fails_leaves_its_reason_and_none_of_its_numbers(
    vault_copy, capsys, action, reason
):
    add_settings(vault_copy, '[models.fragile]\ntitle = "Fragile"\nestimator = "mine.py:Fragile"')
    (vault_copy / "mine.py").write_text(FRAGILE.replace("ACTION", "pass"))
    assert main(["build", str(vault_copy)]) == 0
    assert properties(notes_of(vault_copy)["Models/Fragile.md"])["accuracy"] > 0.5

    (vault_copy / "mine.py").write_text(FRAGILE.replace("ACTION", action))
    for _ in range(2):
        assert main(["build", str(vault_copy)]) == 1
        assert re.search(f"Fragile could not be fitted.*{reason}", capsys.readouterr().out)
    notes = notes_of(vault_copy)
    assert reason in notes["Rows/Fragile - Error.md"]
    assert not re.search(r"0\.\d{3}", notes.pop("Models/Fragile.md"))
    del notes["Reference/What Changed.md"], notes["Reference/Experiments.md"]
    assert not [path for path, note in notes.items() if re.search(r"Fragile\]\] \| \**\d", note)]
    figures = [path.read_text("utf-8") for path in vault_copy.glob("Figures/model-fragile-*")]
    assert figures
    assert all("the fit failed" in svg for svg in figures)
    assert faults(vault_copy, reproduce=False) == []


def test_a_convergence_warning_is_shown_in_its_note(vault_copy):
    replace_in(vault_copy / "vaultgen.toml", "max_iter = 1000", "max_iter = 2")
    assert vaultgen.build(vault_copy).problems == ()
    notes = notes_of(vault_copy)
    assert "did not converge" in notes["Models/Logistic Regression.md"]
    assert "failed to converge" in notes["Rows/Logistic Regression Results - Warnings.md"]


def test_a_file_that_cannot_be_run_is_named_with_its_line(vault_copy, capsys):
    add_settings(vault_copy, '[models.mine]\nestimator = "mine.py:model"')
    (vault_copy / "mine.py").write_text("import sklearn\nmodel = Missing()\n")
    before = snapshot(vault_copy)
    assert main(["build", str(vault_copy)]) == 2
    assert (
        "[models.mine]: mine.py, line 2, cannot be imported. NameError" in capsys.readouterr().err
    )
    assert snapshot(vault_copy) == before


def test_only_build_runs_the_python_that_the_settings_name(vault_copy, tmp_path):
    add_settings(vault_copy, '[models.mine]\nestimator = "mine.py:model"')
    (vault_copy / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    assert main(["check", str(vault_copy)]) == 1
    assert main(["export", str(vault_copy), str(tmp_path / "site")]) == 0
    assert not (tmp_path / "ran").exists()
    assert main(["build", str(vault_copy)]) == 2
    assert (tmp_path / "ran").exists()
