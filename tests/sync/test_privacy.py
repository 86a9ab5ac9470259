"""What was kept from the site stays so, and `publish_rows` leaves no stray copy behind."""

import shutil
from dataclasses import replace

import pytest
from support.textbook import KNN, build, edit, plan, read, snapshot, with_files

from vaultgen.sync.apply import apply


def rows(value, publish="true"):
    note = f"---\npublish: {publish}\n---\nThe row is {value}.\n"
    points = f'{{"publish": {publish}, "x": {value}}}'
    return with_files(plan(), {"Rows.md": note.encode(), "Figures/knn.json": points.encode()})


@pytest.fixture
def vault(tmp_path):
    apply(tmp_path, rows(1))
    return tmp_path


def test_a_comment_on_a_conflicting_property_stays_out_of_the_body(vault):
    edit(vault, KNN, "accuracy: 0.931", "accuracy: superb # secret\n# hidden")
    build(vault, knn=0.85)
    _, front, body = read(vault, KNN).split("---\n", 2)
    assert "# secret\n# hidden\n" in front
    assert "> accuracy: superb\n> ````" in body


def test_a_withheld_note_stays_withheld_when_the_state_is_lost(vault):
    edit(vault, "Rows.md", "publish: true", "publish: false")
    shutil.rmtree(vault / ".vaultgen")
    apply(vault, rows(2))
    assert read(vault, "Rows.md").startswith("---\npublish: false\n")
    assert read(vault, "Rows.md").endswith("The row is 2.\n")


def test_a_backup_of_rows_is_withheld(vault):
    edit(vault, "Rows.md", "row", "==row==")
    shutil.rmtree(vault / ".vaultgen")
    apply(vault, rows(1, "false"))
    assert read(vault, "Rows (your version).md").startswith("---\npublish: false\n")


def test_rows_that_are_no_longer_updated_are_withheld(vault):
    for path, word in (("Rows.md", "row"), (KNN, "reaches")):
        edit(vault, path, word, f"=={word}==")
    build(vault, knn=None)
    assert read(vault, "Rows.md").startswith("---\npublish: false\n")
    before = snapshot(vault)
    assert not build(vault, knn=None).notices
    assert snapshot(vault) == before
    apply(vault, rows(1))
    assert read(vault, "Rows.md").startswith("---\npublish: true\n")


@pytest.mark.parametrize("switch", ["publish: false", "draft: true", "Private: yes", "mine: 1"])
def test_the_new_results_note_of_a_withheld_model_is_withheld(vault, switch):
    def with_results(score):
        planned = with_files(plan(), {"Results.md": f"It scores {score} in all.\n".encode()})
        return replace(planned, ids={**planned.ids, "Results.md": "results/knn"})

    edit(vault, KNN, "tags:", f"{switch}\ntags:")
    for score in (0.8, 0.9):
        apply(vault, with_results(score))
        assert read(vault, "Results.md").endswith(f"It scores {score} in all.\n")
        assert ("publish: false\n" in read(vault, "Results.md")) == (switch != "mine: 1")
