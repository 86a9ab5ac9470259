"""The reference values on MNIST: in the committed vault, and from a real run.

They are published with chapter 3 of Aurélien Géron's Hands-On Machine Learning, third edition,
except average precision, the SVCs, the tie rule, naive Bayes and LDA, which are plain
scikit-learn's on the same protocol.
"""

import difflib
import os
import re
import shutil
import tomllib

import pytest
from support.files import CHECKOUT, replace_in, snapshot
from support.reading import notes_of, remains, wrong_arithmetic

import vaultgen

VAULT = CHECKOUT / "vault"
# Times, and history.
MEASURED = {f"Reference/{title}.md" for title in ("Training Cost", "What Changed", "Experiments")}
REFERENCE = {
    "Evaluation/Binary Classifier.md": ["0.95035", "0.96035", "0.96040", "0.90965"],
    "Evaluation/Confusion Matrix.md": ["53,892", "687", "1,891", "3,530"],
    "Evaluation/Precision and Recall.md": ["0.8371", "0.6512"],
    "Evaluation/F1 Score.md": ["0.7325"],
    "Evaluation/ROC Curve.md": ["0.9605", "0.9983"],
    "Evaluation/Precision-Recall Curve.md": ["0.8100", "3,?370.02", "0.4800"],
    "Models/K Nearest Neighbors.md": ["0.9688", "63", "0.9693"],
    "Models/Gaussian Naive Bayes.md": ["0.5558"],
    "Models/Linear Discriminant Analysis.md": ["0.8730"],
    "Beyond Binary/Multiclass Classification.md": ["0.9302", "0.9256"],
    "Beyond Binary/Data Augmentation.md": ["0.9714", "0.9763"],
    "Beyond Binary/Multilabel Classification.md": ["0.9764"],
}


def missing_values(vault):
    notes = notes_of(vault)
    return [
        (path, value)
        for path, values in REFERENCE.items()
        for value in values
        if not re.search(rf"(?<![\d.,]){value.replace('.', '[.]')}(?![.,]?\d)", notes[path])
    ]


def test_the_committed_vault_shows_the_reference_values():
    assert missing_values(VAULT) == []


def test_the_committed_vault_is_sound_and_small():
    files, notes = snapshot(VAULT), notes_of(VAULT)
    assert tomllib.loads(files["vaultgen.toml"].decode())["data"]["source"] == "mnist"
    assert sum(map(len, files.values())) < 15_000_000
    assert [
        fault for note in notes.values() for fault in remains(note) + wrong_arithmetic(note)
    ] == []


@pytest.mark.slow
@pytest.mark.usefixtures("real_workers")
def test_a_real_run_gives_the_reference_values_and_the_committed_notes(
    tmp_path, tmp_path_factory, monkeypatch
):
    assert os.environ.get("VAULTGEN_MNIST"), "set VAULTGEN_MNIST to the folder that holds MNIST"
    # With AVX-512, logistic regression stops elsewhere, and answers a few images differently.
    monkeypatch.setenv("OPENBLAS_CORETYPE", "Haswell")
    monkeypatch.setenv("VAULTGEN_CACHE", str(tmp_path_factory.mktemp("cache")))
    shutil.copy(VAULT / "vaultgen.toml", tmp_path)
    assert vaultgen.build(tmp_path).problems == ()
    assert missing_values(tmp_path) == []
    shows_its_lessons(notes_of(tmp_path))
    assert differences(VAULT, tmp_path) == []


def shows_its_lessons(notes):
    """The effects that the lessons on evaluation count on MNIST for."""
    errors = notes["Evaluation/Error Analysis.md"]
    holding = re.findall(r"(?m)^\| (\d) and (\d) \|.*\| yes \|$", errors)
    assert {"".join(sorted(pair)) for pair in holding} == {"35", "49", "58", "79"}
    assert "![[error-pair.svg" in errors
    assert "[[Random Forest]] is **timid**" in notes["Evaluation/Calibration.md"]
    assert "room to improve" in notes["Evaluation/ROC or PR Curve.md"]


def differences(committed, fresh):
    """Every line of a note that differs, and every note or figure that only one vault has."""

    def texts(vault):
        notes = {path: "" if path in MEASURED else note for path, note in notes_of(vault).items()}
        return notes | {f"Figures/{path.name}": "" for path in vault.glob("Figures/*")}

    old, new = texts(committed), texts(fresh)
    return sorted(old.keys() ^ new.keys()) + [
        f"{path}: {line}"
        for path in sorted(old.keys() & new.keys())
        for line in difflib.unified_diff(old[path].splitlines(), new[path].splitlines(), n=0)
    ]


def test_only_measured_notes_may_differ(default_vault, vault_copy):
    replace_in(vault_copy / "Reference/Training Cost.md", " the ", " a ")
    assert differences(default_vault, vault_copy) == []
    replace_in(vault_copy / "Home.md", " the ", " a ")
    (vault_copy / "Reference/What Changed.md").unlink()
    missing, *changed = differences(default_vault, vault_copy)
    assert missing == "Reference/What Changed.md"
    assert {line.partition(":")[0] for line in changed} == {"Home.md"}
