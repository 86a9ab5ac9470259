"""Edits that meet a failed fit, a sync tool's copy, or several other edits at once."""

import re
from dataclasses import replace

import pytest
from support.textbook import KNN, build, edit, model_note, plan, read, with_files, write

from vaultgen.obsidian.notebooks import HISTORY_FILE
from vaultgen.sync.apply import apply
from vaultgen.sync.notes import Note, merge_note

TABLE = re.compile(r"\| Class.*?\n\n", re.S)


def fail(vault, reason="It failed."):
    note = model_note("knn", "Neighbors", 0.931)
    note = re.sub(r"This model reaches.*story\.", reason, TABLE.sub("No result.\n\n", note))
    return apply(vault, replace(with_files(plan(), {KNN: note.encode()}), problems=(reason,)))


EDITS = {
    "highlighted": lambda note: note.replace("of 0.931 on", "of ==0.931== on"),
    "annotated": lambda note: note.replace("| cat |", "| cat (low) |"),
    "deleted": lambda note: TABLE.sub("", note),
    "moved": lambda note: TABLE.sub("", note) + "\n## Mine\n\n" + TABLE.search(note)[0] + "See.\n",
    "commented out": lambda note: TABLE.sub(lambda table: f"%%\n{table[0]}%%\n\n", note),
}


@pytest.mark.parametrize("how", EDITS)
@pytest.mark.parametrize("after", [0.931, 0.85])
def test_a_failed_fit_leaves_no_trace_in_an_edited_result(tmp_path, how, after):
    for vault in (failing := tmp_path / "failing"), (smooth := tmp_path / "smooth"):
        build(vault)
        write(vault, KNN, EDITS[how](read(vault, KNN)))
    fail(failing)
    edit(failing, KNN, "Next comes", "Typed meanwhile.\n\nNext comes")
    fail(failing, "It failed again.")
    edit(smooth, KNN, "Next comes", "Typed meanwhile.\n\nNext comes")
    reports = [build(vault, knn=after) for vault in (failing, smooth)]
    assert read(failing, KNN) == read(smooth, KNN)
    assert reports[0].conflicts + reports[0].notices == []
    assert "interlude" not in read(failing, HISTORY_FILE)


def merged(base, mine, fresh):
    return merge_note(*(Note("", text) for text in (base, mine, fresh)), {})[0].body


def lesson(score, first="## One\n\nSome opening words stand here.\n\n", result=None, last=""):
    result = result or f"At finding cats on the held rows, the model has an F1 of {score}. ^f1"
    ending = "## Three\n\nMore words. And more of them.\n\nStill more. The very end.\n\n"
    return f"{first}## Two\n\nIt is worked out below.\n\n{result}\n\n{ending}{last}".rstrip() + "\n"


@pytest.mark.parametrize(
    ("reworded", "whole_section"),
    [
        ("For cats, F1 = 0.5758. ^f1", True),
        ("For cats, F1 = 0.5758. ^f1", False),
        ("On cats in held rows, my model gets an F1 of 0.5758 or so.", False),
    ],
)
def test_a_result_that_is_reworded_and_moved_keeps_no_old_number(reworded, whole_section):
    base = lesson(0.5758)
    start = base.index("## Two" if whole_section else "At finding")
    moved = base[start : base.index("At finding")] + reworded
    mine = base[:start] + base[base.index("## Three") :] + f"\n{moved}\n"
    result = merged(base, mine, lesson(0.9474))
    assert "0.9474" in result
    assert "0.5758" not in result.partition("Your version")[0]


def test_a_pasted_log_that_repeats_a_deleted_result_by_chance_is_left_alone():
    def note(score):
        return f"## One\n\nIt has an accuracy of {score} on 450 rows. Once.\n\n## Two\n\nThe end.\n"

    log = "\n\n".join(f"Step {n} has an accuracy of 0.575{n} on 450 rows" for n in range(1, 10))
    mine = f"## One\n\nOnce.\n\n## Two\n\nThe end.\n\n{log}\n"
    assert merged(note(0.5758), mine, note(0.9474)) == mine


def test_new_rows_stay_in_the_callout_that_the_user_put_their_table_in():
    def table(*names):
        return "| Name | n |\n|---|---|\n" + "".join(f"| {name} | 1 |\n" for name in names)

    def quoted(text):
        return "Text.\n\n> [!question]- Guess\n" + re.sub(r"(?m)^\|", "> |", text) + "\nEnd.\n"

    for before, after in (("a", "b"), ("c", "d")), (("a", "b"), ("c", "a", "d", "b", "e")):
        base, fresh = (f"Text.\n\n{table(*names)}\nEnd.\n" for names in (before, after))
        assert merged(base, quoted(table(*before)), fresh) == quoted(table(*after))


def test_a_conflicted_copy_is_not_taken_for_its_missing_original(tmp_path):
    build(tmp_path)
    copy, text = KNN.replace(".md", " (conflicted copy).md"), read(tmp_path, KNN)
    (tmp_path / KNN).rename(tmp_path / copy)
    report = build(tmp_path, knn=0.85)
    assert ("0.850" in read(tmp_path, KNN), read(tmp_path, copy)) == (True, text)
    assert [notice for notice in report.notices if notice.startswith(copy)]


def test_a_new_property_stands_where_a_clean_build_has_it():
    fronts = "a: 1\nz: 1\n", "a: 1\nmine: 1\nz: 1\n", "a: 1\nb: 1\nz: 1\nzz: 1\n"
    merged_note, _ = merge_note(*(Note(front, "") for front in fronts), {})
    assert merged_note.front == "a: 1\nmine: 1\nb: 1\nz: 1\nzz: 1\n"
