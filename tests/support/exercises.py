"""The exercises, and their sheets written without a vault."""

import asyncio
from types import SimpleNamespace

import pytest
from support.curriculum import TOPICS

from vaultgen.environment.resources import PACKAGE
from vaultgen.jobs.store import Store
from vaultgen.notes.render import Renderer
from vaultgen.notes.topic import Lesson
from vaultgen.planning.sheets import exercises_of, sheet
from vaultgen.settings import CourseSettings

SEEDS = [*range(19), 2**32 - 1]
LESSONS = [t for t in TOPICS.values() if isinstance(t, Lesson) and exercises_of(t.template)]
FOLDERS = ["/".join(file.parts[-3:-1]) for file in PACKAGE.glob("course/*/*/exercises.py")]
EXERCISES = {each.name: each for folder in sorted(FOLDERS) for each in exercises_of(folder)}


def sheets(chapter, seeds, folder):
    """For each seed, the Exercises and the Solutions. They are given no data."""
    shared = {"context": SimpleNamespace(chapters=[chapter])}
    renderer = Renderer(Store(folder, 10**9), shared, {"link": str, "reproduce": str})
    lessons = [lesson for lesson in LESSONS if lesson.chapter == chapter]
    for seed in seeds:
        context = SimpleNamespace(
            settings=SimpleNamespace(course=CourseSettings(exercise_seed=seed))
        )
        topics = [sheet(chapter, lessons, side) for side in ("Exercises", "Solutions")]
        notes = [topic.note(asyncio.run(topic.make_draft(context))) for topic in topics]
        for note in notes:
            renderer.render(note)
        yield notes


def solves(solver):
    """Makes a test of `solver`, which is named `test_EXERCISE` and sees what a student sees."""
    exercise = EXERCISES[solver.__name__.removeprefix("test_")]

    def test():
        for seed in SEEDS:
            problem = exercise.problem(seed)
            drawn = problem.figure.arguments if problem.figure else ()
            found = solver(*drawn, **problem.given)
            stated = [answer.value for part in problem.answers.values() for answer in part]
            assert stated == pytest.approx(list(found), abs=1e-6), f"seed {seed}"

    test.solves = exercise
    return test


def only_best(values):
    """The position of the largest, which must not be shared."""
    first, second = sorted(values, reverse=True)[:2]
    assert first - second > 1e-9, "a tie"
    return list(values).index(first)
