"""Files that are renamed, moved, copied, deleted, shadowed or no longer planned."""

import json
import shutil

import pytest
import yaml
from support.textbook import (
    BASE,
    CANVAS,
    COMPARISON,
    KNN,
    RECALL,
    build,
    cold,
    edit,
    plan,
    read,
    snapshot,
    visible,
    with_files,
    write,
)

from vaultgen.obsidian.broken import broken_links
from vaultgen.obsidian.links import Resolver, find_links
from vaultgen.sync.apply import apply
from vaultgen.sync.current import is_current


@pytest.fixture
def outer(tmp_path):
    write(tmp_path, "outer/.obsidian/app.json", '{"mine": 1}')
    write(tmp_path, "outer/Neighbors.md", "The people next door.\n")
    write(tmp_path, "outer/Diary/Recall.md", "What I remember.\n")
    return tmp_path / "outer"


def cards(vault):
    return [node["file"] for node in json.loads(read(vault, CANVAS))["nodes"]]


def reached(root, path):
    resolver = Resolver(visible(root))
    return {resolver.resolve(link.target, path) for link in find_links(read(root, path))}


def assert_settled(vault, root=None, **changed):
    """Links hold, and the next build has nothing to do."""
    files = snapshot(root or vault)
    notes = {path: content.decode() for path, content in files.items() if path.endswith(".md")}
    assert not broken_links(notes, files)
    assert set(cards(vault)) <= files.keys()
    assert is_current(vault, plan(**changed).inputs)
    build(vault, **changed)
    assert snapshot(root or vault) == files


def rename(vault, old, new, *, in_obsidian):
    (vault / new).parent.mkdir(exist_ok=True)
    (vault / old).rename(vault / new)
    if in_obsidian:
        before, after = (path.rpartition("/")[2].removesuffix(".md") for path in (old, new))
        for path, content in snapshot(vault).items():
            if path.endswith((".md", ".canvas")):
                text = content.decode().replace(f"[[{before}", f"[[{after}")
                write(vault, path, text.replace(f'"{old}"', f'"{new}"'))


@pytest.mark.parametrize("in_obsidian", [True, False])
@pytest.mark.parametrize("new", ["Models/My KNN.md", "Mine/Neighbors.md", "Mine/k-NN é.md"])
def test_a_renamed_note_is_updated_where_it_is(vault, new, in_obsidian):
    edit(vault, KNN, "^score\n", "^score\n\nMy paragraph.\n")
    rename(vault, KNN, new, in_obsidian=in_obsidian)
    assert not is_current(vault, plan().inputs)
    report = build(vault, knn=0.85, tree=0.5)
    assert "of 0.850" in read(vault, new)
    assert "My paragraph." in read(vault, new)
    assert not (vault / KNN).exists()
    assert new in reached(vault, COMPARISON)
    assert "Models/Tree.md" in cards(vault)
    assert not report.conflicts + report.notices
    assert_settled(vault, knn=0.85, tree=0.5)


def test_links_that_obsidian_rewrote_are_no_edits(vault):
    rename(vault, RECALL, "Metrics/Sensitivity.md", in_obsidian=True)
    assert not build(vault, sgd=None).notices
    assert not (vault / "Models/Descent.md").exists()
    assert "[[Sensitivity|Recall]]" in read(vault, KNN)
    assert r"[[Sensitivity#^def\|0.831]]" in read(vault, COMPARISON)
    rename(vault, "Metrics/Sensitivity.md", "Metrics/TPR.md", in_obsidian=True)
    assert not build(vault, sgd=None).conflicts
    assert_settled(vault, sgd=None)


def test_a_retargeted_link_does_not_split_its_cell(vault):
    rename(vault, KNN, "Models/Mine.md", in_obsidian=False)
    build(vault)
    assert r"| [[Mine\|Neighbors]] | 0.931 |" in read(vault, COMPARISON)


def test_moved_figures_are_updated_where_they_are(vault):
    (vault / "Figures").rename(vault / "Attachments")
    build(vault, knn=0.85)
    assert "0.85" in read(vault, "Attachments/knn.svg")
    assert not (vault / "Figures").exists()
    assert_settled(vault, knn=0.85)


def test_a_new_title_moves_the_note_with_its_edits(vault):
    edit(vault, KNN, "^score\n", "^score\n\nMy paragraph.\n")
    edit(vault, RECALL, "^def\n", "^def\n\nSee [[Neighbors#^score]] or [it](Neighbors.md).\n")
    write(vault, "Mine.md", "[[Neighbors]]")
    report = build(vault, knn="Close Ones")
    assert "My paragraph." in read(vault, "Models/Close Ones.md")
    assert not (vault / KNN).exists()
    assert "[[Close Ones#^score|Neighbors > ^score]] or [it](Close%20Ones.md)" in read(
        vault, RECALL
    )
    assert report.notices == [f"Mine.md: it links to {KNN}, which is now Models/Close Ones.md."]
    assert read(vault, "Mine.md") == "[[Neighbors]]"


@pytest.mark.parametrize("event", ["retitled", "renamed", "shadowed"])
def test_a_remark_stays_on_the_row_of_a_note_whose_name_changes(vault, event):
    edit(vault, COMPARISON, "| 0.931 |", "| ==0.931== mine |")
    if event == "renamed":
        rename(vault, KNN, "Models/My KNN.md", in_obsidian=True)
    elif event == "shadowed":
        write(vault, "Diary/Neighbors.md", "Next door.\n")
    title = "Close Ones" if event == "retitled" else "Neighbors"
    assert not build(vault, knn=(title, 0.85)).conflicts
    assert f"{title}]] | ==0.850== mine |" in read(vault, COMPARISON)


def test_a_rename_is_no_edit_of_a_link_that_is_in_a_table_and_in_prose(tmp_path):
    text = "| A |\n|---|\n| [[Neighbors\\|near]] |\n\n"
    text += "[[Neighbors|near]], [[Neighbors|neighbors]], [[Neighbors]]\n"
    planned = with_files(plan(), {"Cost.md": text.encode()})
    apply(tmp_path, planned)
    rename(tmp_path, KNN, "Models/Mine.md", in_obsidian=True)
    assert not apply(tmp_path, planned).conflicts
    expected = text.replace("[[Neighbors]]", "[[Mine|Neighbors]]").replace("[[Neighbors", "[[Mine")
    assert read(tmp_path, "Cost.md").endswith(expected)


def test_a_new_title_moves_no_result(vault):
    assert build(vault, knn="Close Ones").moved_results == ()
    moved = build(vault, knn=("Near", 0.85)).moved_results
    assert moved == (("Near: accuracy", "0.931", "0.850"),)


def test_the_build_names_links_to_a_note_that_it_removes(vault):
    write(vault, "Mine.md", "[[Neighbors]]")
    notices = build(vault, knn=None).notices
    assert notices == [f"Mine.md: it links to {KNN}, which is no longer generated."]


def test_two_models_can_swap_titles(vault, tmp_path):
    build(vault, knn="Descent", sgd="Neighbors")
    assert visible(vault) == cold(tmp_path / "cold", knn="Descent", sgd="Neighbors")


def test_a_model_under_a_new_key_keeps_its_note(vault):
    edit(vault, KNN, "^score\n", "^score\n\nMy paragraph.\n")
    assert not build(vault, knn=None, near=("Neighbors", 0.85)).notices
    assert "My paragraph." in read(vault, KNN)
    assert_settled(vault, knn=None, near=("Neighbors", 0.85))


@pytest.mark.parametrize("path", [KNN, "Figures/knn.svg", CANVAS, ".obsidian/app.json"])
def test_a_deleted_file_returns(vault, path):
    before = snapshot(vault)
    (vault / path).unlink()
    assert not is_current(vault, plan().inputs)
    assert build(vault).written == [path]
    assert snapshot(vault) == before


def test_a_copy_is_the_users_own_even_once_the_original_is_deleted(vault):
    copy = read(vault, KNN)
    write(vault, "A.md", copy)
    assert not is_current(vault, plan().inputs)
    build(vault)
    (vault / KNN).unlink()
    build(vault, knn=0.85)
    assert "0.850" in read(vault, KNN)
    build(vault, knn=None)
    assert read(vault, "A.md") == copy
    assert_settled(vault, knn=None)


def test_a_removed_models_untouched_files_go(vault, tmp_path):
    report = build(vault, knn=None)
    assert sorted(report.removed) == ["Figures/knn.json", "Figures/knn.svg", KNN]
    assert visible(vault) == cold(tmp_path / "cold", knn=None)


def test_a_removed_models_edited_note_stays_until_the_model_returns(vault, tmp_path):
    edit(vault, KNN, "^score\n", "^score\n\nMy paragraph.\n")
    assert any(KNN in notice for notice in build(vault, knn=None).notices)
    assert not build(vault, knn=None, sgd=0.5).notices
    text = read(vault, KNN)
    assert text.count("No longer updated") == text.count("My paragraph.") == 1
    assert "machine_learning/model" not in text
    assert_settled(vault, knn=None, sgd=0.5)
    build(vault, knn=0.85)
    edit(vault, KNN, "^score\n\nMy paragraph.\n", "^score\n")
    assert visible(vault) == cold(tmp_path / "cold", knn=0.85)


def test_a_retired_note_outlives_the_state(vault):
    edit(vault, KNN, "^score\n", "^score\n\nMy paragraph.\n")
    for _ in range(3):
        shutil.rmtree(vault / ".vaultgen")
        build(vault, knn=None)
        build(vault, knn=None, sgd=0.5)
        text = read(vault, KNN)
        assert text.count("No longer updated") == text.count("My paragraph.") == 1


@pytest.mark.parametrize("mine", [KNN, "Models/neighbors.md"])
def test_a_users_file_keeps_its_name(tmp_path, mine):
    vault = tmp_path / "vault"
    write(vault, mine, "My own.\n")
    report = build(vault)
    assert read(vault, mine) == "My own.\n"
    assert any(KNN in line and "not overwritten" in line for line in report.lines())
    assert "Models/Neighbors (generated).md" in reached(vault, COMPARISON)
    assert_settled(vault)
    (vault / mine).unlink()
    assert not is_current(vault, plan().inputs)
    build(vault)
    assert visible(vault) == cold(tmp_path / "cold")


def test_a_users_file_in_place_of_a_generated_one_is_left(vault):
    write(vault, KNN, "My own.\n")
    assert not is_current(vault, plan().inputs)
    build(vault, knn=0.85)
    assert read(vault, KNN) == "My own.\n"
    assert_settled(vault, knn=0.85)


def test_a_new_note_of_the_same_name_does_not_capture_links(vault):
    write(vault, "Recall.md", "What I remember.\n")
    assert not is_current(vault, plan().inputs)
    build(vault)
    assert RECALL in reached(vault, KNN)
    assert_settled(vault)


def test_a_folder_inside_another_vault(outer):
    before = snapshot(outer)
    build(outer / "ML")
    assert before.items() <= snapshot(outer).items()
    assert not (outer / "ML/.obsidian").exists()
    assert {f"ML/{KNN}", f"ML/{RECALL}"} <= reached(outer, f"ML/{COMPARISON}")
    assert 'file.inFolder("ML")' in yaml.safe_load(read(outer / "ML", BASE))["filters"]["and"]
    assert_settled(outer / "ML", outer)


def test_a_note_moved_out_into_the_outer_vault_is_not_taken_for_a_siblings(outer):
    build(outer / "ML")
    build(outer / "Other")
    other = snapshot(outer / "Other")
    (outer / "ML" / KNN).rename(outer / "Diary/Close.md")
    (outer / "ML" / RECALL).unlink()
    build(outer / "ML", knn=0.85)
    assert "0.850" in read(outer, "Diary/Close.md")
    assert (outer / "ML" / RECALL).exists()
    assert 'file.path == "Diary/Close.md"' in read(outer / "ML", BASE)
    assert snapshot(outer / "Other") == other
    assert is_current(outer / "ML", plan(knn=0.85).inputs)


def test_a_new_folder_leaves_alone_a_note_that_was_moved_out_of_another(outer):
    build(outer / "ML")
    (outer / "ML" / KNN).rename(outer / "Diary/Neighbors.md")
    moved = read(outer, "Diary/Neighbors.md")
    build(outer / "Other", knn=0.85)
    assert read(outer, "Diary/Neighbors.md") == moved
    assert (outer / "Other" / KNN).exists()


def test_the_generated_folder_can_move(outer):
    build(outer / "ML")
    (outer / "ML").rename(outer / "Diary/Course")
    assert not is_current(outer / "Diary/Course", plan().inputs)
    assert not build(outer / "Diary/Course").notices
    assert_settled(outer / "Diary/Course", outer)


def test_a_clone_without_obsidians_folder_is_still_nested(outer):
    build(outer / "ML")
    shutil.rmtree(outer / ".obsidian")
    assert_settled(outer / "ML", outer)
