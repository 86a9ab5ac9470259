"""The sheets' text, over many seeds."""

import re
import runpy
from pathlib import Path
from random import Random
from typing import get_args

import pytest
from support import reading
from support.curriculum import EXERCISED
from support.exercises import EXERCISES, FOLDERS, LESSONS, SEEDS, sheets

from vaultgen.course.exercise import Kind, NumericalAnswer
from vaultgen.planning.sheets import exercises_of


@pytest.fixture(scope="module", params=EXERCISED)
def papers(request, tmp_path_factory):
    return list(sheets(request.param, SEEDS[:8], tmp_path_factory.mktemp("compiled")))


def test_a_chapter_has_eight_problems_of_all_four_kinds(papers):
    asks, solves = papers[0]
    tasks = asks.draft.values["tasks"]
    assert len(tasks) >= 8
    assert {task.exercise.kind for task in tasks} == set(get_args(Kind))
    assert all(task.problem.figure for task in tasks if task.exercise.kind == "from a figure")
    assert asks.aims
    assert not (asks.questions or asks.formulas or solves.questions or solves.formulas)


def test_the_text_is_finished_and_its_sums_are_right(papers):
    for note in (note for pair in papers for note in pair):
        assert reading.remains(note.body) == []
        assert reading.wrong_arithmetic(note.body) == []
        assert note.figures.keys() == note.draft.figures.keys()


def test_every_part_is_asked_and_solved(papers):
    asks, solves = papers[0]
    asked, solved = (note.body.split("\n## ")[1:] for note in (asks, solves))
    for task, *texts in zip(asks.draft.values["tasks"], asked, solved, strict=True):
        letters = [re.findall(r"(?m)^\*\*\((\w)\)\*\*", text) for text in texts]
        assert letters[0] == letters[1] == list("abcde"[: len(letters[0])])
        assert len(letters[0]) >= 3
        assert set(task.problem.answers) <= set(letters[0])


def test_the_exercises_show_nothing_of_the_solutions(papers):
    for asks, _ in papers:
        assert not any(name.startswith("solutions") for name in asks.draft.figures)
        assert r"\approx" not in asks.body
        assert "≈" not in asks.body


def test_the_code_of_a_solution_prints_its_answers(papers, tmp_path):
    for _, solves in papers:
        texts = solves.body.split("\n## ")[1:]
        for task, text in zip(solves.draft.values["tasks"], texts, strict=True):
            if task.exercise.kind == "to code":
                (code,) = re.findall(r"(?ms)^```python\n(.*?)^```", text)
                printed = re.findall(r"-?[\d.]+", reading.run_block(code, tmp_path))
                stated = [each.value for part in task.problem.answers.values() for each in part]
                assert list(map(float, printed)) == pytest.approx(stated, abs=0.00051)


@pytest.mark.parametrize("name", EXERCISES)
def test_a_seed_fixes_the_numbers_and_another_changes_them(name):
    answers = [repr(EXERCISES[name].problem(seed).answers) for seed in [*range(100), 0]]
    assert answers[0] == answers[-1]
    assert len(set(answers)) >= 10
    assert not re.search("nan|inf", "".join(answers))


@pytest.mark.parametrize("name", EXERCISES)
def test_enough_draws_are_accepted_for_no_seed_to_run_out(name):
    dice = Random(0)
    assert sum(EXERCISES[name].draw(dice) is not None for _ in range(1000)) >= 10


def test_every_exercise_belongs_to_a_lesson_and_is_solved_again_by_a_test():
    assert set(FOLDERS) == {lesson.template for lesson in LESSONS}
    assert sum(len(exercises_of(folder)) for folder in FOLDERS) == len(EXERCISES)
    modules = (runpy.run_path(path) for path in Path(__file__).parent.glob("*_answers.py"))
    tests = [
        value for module in modules for name, value in module.items() if name.startswith("test_")
    ]
    assert {test.solves.name for test in tests if hasattr(test, "solves")} == set(EXERCISES)


@pytest.mark.parametrize(
    ("value", "decimals", "is_rounded"),
    [
        (0.1 * 30, 0, False),
        (2 / 3, 3, True),
        (0.65, 3, False),
        (0.0225, 4, False),
        (1 / 700, 4, True),
    ],
)
def test_an_answer_is_printed_with_digits_enough_to_be_right(value, decimals, is_rounded):
    answer = NumericalAnswer.of(value)
    assert (answer.decimals, answer.is_rounded) == (decimals, is_rounded)
