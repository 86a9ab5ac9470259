"""Vaults on other data and with other models. Each needs a build of its own."""

import re

import pytest
import tomlkit
from support.curriculum import ALL_PATHS
from support.files import snapshot, write_idx_folder
from support.reading import notes_of
from support.soundness import faults

import vaultgen
from vaultgen.cli import main
from vaultgen.settings.config import default_models, default_text

pytestmark = pytest.mark.slow


def test_two_cold_builds_give_the_same_bytes(default_vault, tmp_path, monkeypatch, real_workers):
    monkeypatch.setenv("VAULTGEN_CACHE", str(tmp_path / "another cache"))
    monkeypatch.setenv("VAULTGEN_JOBS", "3")
    assert vaultgen.build(tmp_path / "again").recomputed
    first, second = snapshot(default_vault), snapshot(tmp_path / "again")
    differing = {path for path in first | second if first.get(path) != second.get(path)}
    # The hidden state holds a copy and a hash of each file, Training Cost's among them.
    timed = r"Reference/Training Cost\.md|Figures/training-cost.*|\.vaultgen/.*"
    assert {path for path in differing if not re.fullmatch(timed, path)} == set()
    assert len([path for path in differing if path.startswith(".vaultgen/")]) <= 3


@pytest.mark.parametrize("source", ["iris", "wine", "breast_cancer"])
def test_each_built_in_set_gives_a_sound_vault(tmp_path, source):
    assert main(["build", str(tmp_path), "--data", source]) == 0
    assert sorted(notes_of(tmp_path)) == sorted([*ALL_PATHS, "Try It Yourself.md"])
    assert faults(tmp_path) == []


def test_images_that_are_not_digits_are_not_called_digits(tmp_path):
    folder, vault = write_idx_folder(tmp_path / "stripes", packed=True), tmp_path / "vault"
    assert main(["build", str(vault), "--data", str(folder)]) == 0
    assert faults(vault) == []
    # Lessons borrow digits for their examples whatever the data, so a table's vault sets the count.
    assert main(["build", str(tmp_path / "wine"), "--data", "wine"]) == 0
    digits, borrowed = re.compile(r"\b(?:digits?|odd)\b"), notes_of(tmp_path / "wine")
    notes = notes_of(vault)
    opening, notes["Home.md"] = notes["Home.md"].split("Nobody has found that rule")
    assert "scrawled-digit" in opening
    for path, note in notes.items():
        if not path.startswith("Reference/"):
            expected = digits.findall(borrowed.get(path, ""))
            assert len(digits.findall(note)) <= len(expected), path


@pytest.mark.parametrize("removed", default_models())
def test_removing_any_default_model_leaves_a_whole_vault(vault_copy, removed):
    settings = tomlkit.parse(default_text())
    title = settings["models"].pop(removed)["title"]
    (vault_copy / "vaultgen.toml").write_text(tomlkit.dumps(settings), encoding="utf-8")
    assert vaultgen.build(vault_copy).problems == ()
    gone = set(ALL_PATHS) - set(notes_of(vault_copy))
    assert gone == {f"Models/{title}.md", f"Results/{title} Results.md"}
    assert not list(vault_copy.glob(f"Figures/model-{removed}-*"))
    assert faults(vault_copy, reproduce=removed in ("sgd", "forest", "dummy")) == []


@pytest.mark.parametrize(
    ("table", "status"),
    [
        ("[models.dummy]", 0),
        ('[models.knn]\ntitle = "Nearby"', 0),
        ('[models.broken]\nestimator = "sklearn.naive_bayes.MultinomialNB"', 1),
    ],
)
def test_a_single_model_gives_a_whole_vault(tmp_path, table, status):
    (tmp_path / "vaultgen.toml").write_text(f'[data]\nsource = "wine"\n{table}')
    assert main(["build", str(tmp_path)]) == status
    assert faults(tmp_path) == []
