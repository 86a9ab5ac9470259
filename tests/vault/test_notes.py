"""The default vault, note by note."""

import re

import pytest
from support import reading
from support.arithmetic import equations
from support.curriculum import ALL_PATHS, CHAPTER_PATHS
from support.reading import properties

REPRODUCIBLE = [*CHAPTER_PATHS, "Reference/Common Mistakes.md", "Reference/Training Cost.md"]


def test_the_vault_holds_the_whole_curriculum(default_notes):
    assert sorted(default_notes) == sorted([*ALL_PATHS, "Try It Yourself.md"])


@pytest.mark.parametrize("path", ALL_PATHS)
def test_a_note_is_finished_and_its_sums_are_right(default_notes, path):
    note = default_notes[path]
    found = properties(note)
    assert "machine_learning" in found["tags"]
    assert found["description"].endswith(".")
    assert re.search(r"(Previous|Next): \[\[[^\]]+\]\]\n$", note)
    assert reading.remains(note) == []
    assert reading.wrong_arithmetic(note) == []


@pytest.mark.parametrize("path", CHAPTER_PATHS)
def test_a_lesson_has_a_good_notes_parts(default_notes, path):
    note = default_notes[path]
    assert properties(note)["aliases"]
    assert len(re.findall(r"(?m)^> \[!question\]- ", note)) in (2, 3)
    assert re.search(r"!\[\[[\w-]+\.svg\|[^\]]+\]\]\n\n\*[^*]", note), "a figure with a caption"
    assert list(equations(note)), "a worked example"


@pytest.mark.parametrize("path", REPRODUCIBLE)
def test_the_reproduce_block_prints_the_notes_numbers(default_vault, default_notes, path):
    assert reading.unreproduced(default_notes[path], default_vault) == []


def test_a_number_that_the_block_does_not_give_is_noticed(default_vault, default_notes):
    note = default_notes["Evaluation/Precision and Recall.md"]
    assert reading.unreproduced(re.sub(r"0\.\d{4}", "0.1234", note), default_vault)


@pytest.mark.parametrize("gap", [1, 2, 3])
def test_a_table_that_a_blank_line_tears_is_noticed(gap):
    lines = ["Words.\n\n", "| a |\n", "|--:|\n", "| 1 |\n", "| 2 |\n"]
    assert not reading.remains("".join(lines))
    lines[gap] += "\n"
    assert reading.remains("".join(lines))


def test_a_beginner_meets_the_lessons_before_the_results(default_notes):
    home = default_notes["Home.md"]
    assert home.index("## Reading order") < home.index("^best-model")


def test_the_flashcards_are_the_notes_questions(default_notes):
    deck = default_notes["Reference/Flashcards.md"]
    asked = {q for note in default_notes.values() for q in re.findall(r"\[!question\]- (.+)", note)}
    assert set(re.findall(r"\n\n(.+)\n\?\n.", deck)) == asked
    assert "flashcards/machine_learning" in properties(deck)["tags"]
    assert "==" not in deck, "the plugin would make a cloze of it"
    assert "::" not in deck, "the plugin would make another card of it"
