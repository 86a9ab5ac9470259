"""A person tries settings on a table, and reads the terminal, What Changed and Experiments."""

import re

import numpy as np
import pytest
from support.reading import properties
from support.textbook import edit, read, snapshot, write

import vaultgen
from vaultgen.commands.check import check
from vaultgen.sync.ledger import LEDGER_FILE

pytestmark = pytest.mark.slow

NOTE = "Reference/Experiments.md"
SETTINGS = """[data]
source = "rings.csv"
target = "y"

[course]
lessons = ["F1 Score"]

[models.logistic]

[models.knn]
params.n_neighbors = 9
"""


def build(vault):
    report = vaultgen.build(vault)
    assert not report.problems
    return "\n".join(report.lines())


def tried(vault):
    return sorted(map(int, re.findall(r"(?m)^\| Try (\d+)", read(vault, NOTE))))


def test_a_round_of_tries(tmp_path, monkeypatch):
    points = np.random.default_rng(0).normal(size=(300, 2))
    rows = (f"{a:.3f},{b:.3f},{'in' if a * a + (b - 0.8) ** 2 < 2 else 'out'}" for a, b in points)
    write(vault := tmp_path / "vault", "rings.csv", "\n".join(["a,b,y", *rows]))
    write(vault, "vaultgen.toml", SETTINGS)
    first = build(vault)
    assert re.search(r"Best model: K Nearest Neighbors, out-of-fold ROC AUC .* Findings", first)
    assert "switched" not in first

    edit(vault, "vaultgen.toml", "n_neighbors = 9", "n_neighbors = 175")
    edit(vault, NOTE, "n_neighbors = 9 |", "n_neighbors = 9 (my guess) |")
    second = build(vault)
    moved = second.partition("Results moved:\n")[2].split("\n")
    assert re.match("  K Nearest Neighbors: cross-validated", moved[0])
    test_score = properties(read(vault, "Models/K Nearest Neighbors.md"))
    assert f"{test_score['accuracy']:.4f}" not in second
    for text in (second, read(vault, "Reference/What Changed.md")):
        switches = re.findall(r"(.*) has switched.*Nearest Neighbors.*Logistic Regression", text)
        assert sorted(switches) == ["The winner", '`model = "auto"`']
    assert tried(vault) == [1, 2, 3]
    assert re.search(r"\| Try 2 .*my guess.*\| best \| no \|", read(vault, NOTE))

    ledger = read(vault, LEDGER_FILE)
    monkeypatch.setenv("VAULTGEN_CACHE", str(tmp_path / "empty"))
    edit(vault, "vaultgen.toml", "n_neighbors = 175", "n_neighbors = 9")
    edit(vault, "vaultgen.toml", "[models.logistic]\n", "")
    build(vault)
    assert (read(vault, LEDGER_FILE), tried(vault)) == (ledger, [1, 2, 3])
    before = snapshot(vault)
    assert vaultgen.build(vault).changes is None
    assert (check(vault).problems, snapshot(vault)) == ([], before)

    (vault / LEDGER_FILE).unlink()
    assert [problem.startswith(LEDGER_FILE) for problem in check(vault).problems] == [True]
    build(vault)
    assert (tried(vault), check(vault).problems) == ([1], [])
