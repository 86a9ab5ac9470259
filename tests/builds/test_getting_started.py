"""The walks of Getting started, run from the page. test_real_findings.py has the third."""

from pathlib import Path

import pytest
from support.docs import commands, examples
from support.files import replace_in
from support.live_notes import figures, read, save, values
from support.reading import properties

from vaultgen.cli import main

pytestmark = pytest.mark.slow

PAGE = "docs/getting-started.md"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_note_gets_a_figure_and_a_number_that_follow_its_block():
    walk, notes = "Bring your own notes alive", Path("notes")
    (fill,) = commands(PAGE, walk)
    note = save(notes, examples(PAGE, "markdown", walk)[0])
    assert main(fill) == 0
    (drawn,) = figures(notes)
    assert list(values(read(note)).values()) == ["97.4%"]  # As in the page's picture.

    replace_in(note, "[1, 15]", "[1, 60]")
    assert main(fill) == 0
    (redrawn,) = figures(notes)
    (accuracy,) = values(read(note)).values()
    assert redrawn != drawn
    assert float(accuracy.rstrip("%")) < 97


def test_the_course_follows_a_property_and_keeps_a_remark(default_vault):
    first, again, export = commands(PAGE, "Read and change the course")
    assert main(first) == 0
    note = Path("my-vault/Models/K Nearest Neighbors.md")
    before = properties(read(note))
    replace_in(note, "param_n_neighbors: 5", "param_n_neighbors: 15")
    replace_in(note, "\n## ", "\nA remark of mine.\n\n## ")

    assert main(again) == main(export) == 0
    assert properties(read(note))["accuracy"] != before["accuracy"]
    assert "n_neighbors" in read(Path("my-vault/Reference/What Changed.md"))
    assert "A remark of mine." in read(Path("site/models/k-nearest-neighbors.html"))
    assert 'class="interactive"' in read(Path("site/evaluation/decision-threshold.html"))
    assert Path("site/index.html").is_file()
