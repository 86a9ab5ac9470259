"""Each chapter's Exercises and Solutions, gathered from the lessons that the vault holds."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from importlib.util import find_spec
from typing import Any

from jinja2 import pass_context
from jinja2.runtime import Context as TemplateContext
from markupsafe import Markup as Markdown

from vaultgen.course.exercise import DECIMALS, Exercise, Problem
from vaultgen.course.order import CHAPTERS
from vaultgen.notes.context import Context
from vaultgen.notes.formats import show
from vaultgen.notes.note import Draft
from vaultgen.notes.topic import Lesson, Topic, UserLesson
from vaultgen.notes.worked import Term, worked
from vaultgen.obsidian.solutions import SOLUTIONS_FIGURE, SOLUTIONS_ID
from vaultgen.planning.contents import Contents, gone, refuse_namesakes
from vaultgen.planning.recaps import FOLDER as RECAPS
from vaultgen.settings import Settings
from vaultgen.sync.notes import EDITION

FOLDER = "Exercises"
_ASKS, _SOLVES = "Exercises", "Solutions"


def exercises_of(lesson: str) -> list[Exercise]:
    """The exercises of the lesson that a line of the reading order names."""
    name = f"vaultgen.course.{lesson.replace('/', '.')}.exercises"
    found = vars(import_module(name)).values() if find_spec(name) else ()
    return [each for each in found if isinstance(each, Exercise)]


def with_sheets(contents: Contents, settings: Settings) -> Contents:
    """The contents, with Exercises at the end of each chapter and all Solutions last."""
    topics, empty = list(contents.topics), []
    for chapter in CHAPTERS:
        lessons = list(_lessons_with_exercises(contents.topics, chapter))
        asks, solves = (sheet(chapter, lessons, side) for side in (_ASKS, _SOLVES))
        if not lessons:
            empty += [asks, solves]
            continue
        refuse_namesakes(contents.topics, [asks, solves], settings)
        at = max(at for at, topic in enumerate(topics) if topic.title == lessons[-1].title)
        while at < len(topics) and topics[at].chapter in (chapter, RECAPS):
            at += 1
        topics = [*topics[:at], asks, *topics[at:], solves]
    return Contents(topics, gone(empty) | contents.retitled)


def _lessons_with_exercises(topics: Sequence[Topic], chapter: str) -> Iterator[Topic]:
    """The lessons that have exercises. Two models of a kind share one lesson."""
    seen = set()
    for topic in topics:
        built_in = isinstance(topic, Lesson) and not isinstance(topic, UserLesson)
        if built_in and topic.chapter == chapter and topic.template not in seen:
            seen.add(topic.template)
            if exercises_of(topic.template):
                yield topic


def sheet(chapter: str, lessons: Sequence[Topic], side: str) -> Topic:
    """The topic of a chapter's Exercises or Solutions."""
    make = partial(_draft, chapter, lessons, side == _SOLVES)
    return Topic(f"{chapter} {side}", FOLDER, make, template=f"exercises/{side.lower()}")


@dataclass(frozen=True)
class _Task:
    """One exercise with its numbers drawn, as a sheet's template gets it."""

    lesson: Topic
    exercise: Exercise
    problem: Problem
    paper: str

    def picture(self, solved: bool) -> str:
        """Its figure's name. That holds the paper's, so an earlier paper keeps its figures."""
        start = SOLUTIONS_FIGURE if solved else "exercise-"
        return f"{start}{self.exercise.name.replace('_', '-')}-{self.paper.lower()}"

    @pass_context
    def asked(self, context: TemplateContext) -> tuple[Markdown, Markdown]:
        """Its title and its question."""
        module = self._module(context, {"picture": self.picture(False)})
        title, _, text = str(module[self.exercise.name]()).strip().partition("\n")
        return Markdown(title), Markdown(text)

    @pass_context
    def solved(self, context: TemplateContext) -> Any:
        working = _written({**self.problem.steps, **self.problem.parts})
        module = self._module(context, {**working, "picture": self.picture(True)})
        return module[f"{self.exercise.name}_solved"]()

    @pass_context
    def aim(self, context: TemplateContext) -> Markdown:
        return Markdown(self._module(context, {})["aim"])

    def _module(self, context: TemplateContext, values: Mapping[str, Any]) -> dict[str, Any]:
        template = context.environment.get_template(f"{self.lesson.template}.exercises.j2")
        shared = {"written": context["written"], "table": _table}
        return vars(template.make_module({**self.problem.given, **values, **shared}))


async def _draft(chapter: str, lessons: Sequence[Topic], solved: bool, context: Context) -> Draft:
    course = context.settings.course
    tasks = [
        _Task(lesson, exercise, exercise.problem(course.exercise_seed), course.paper)
        for lesson in lessons
        for exercise in exercises_of(lesson.template)
    ]
    figures = {task.picture(False): task.problem.figure for task in tasks}
    figures |= {task.picture(True): task.problem.solved_figure for task in tasks if solved}
    solutions_id = SOLUTIONS_ID + chapter.lower().replace(" ", "_")
    return Draft(
        {"chapter": chapter, "tasks": tasks},
        {name: plot for name, plot in figures.items() if plot},
        properties={EDITION: f"paper {course.paper}"},
        id=solutions_id if solved else None,
    )


def _written(value: Any) -> Any:
    """The value, with each `Term` in it spelt out as "term = result"."""
    if isinstance(value, dict):
        return {key: _written(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_written(each) for each in value]
    if not isinstance(value, Term):
        return value
    # Of 0.0625, a student makes 0.063 and Python 0.062. Neither is wrong, so it is left unrounded.
    halfway = math.isclose(value.value * 10**DECIMALS % 1, 0.5, abs_tol=1e-9)
    return worked(value, DECIMALS + halfway)


def _table(*rows: tuple[str, Sequence[object]]) -> Markdown:
    """A Markdown table from rows of a label and cells. Text is not escaped."""
    head, *body = (
        f"| {label} | {' | '.join(c if isinstance(c, str) else str(show(c)) for c in cells)} |"
        for label, cells in rows
    )
    return Markdown("\n".join(["", head, "| --- |" + " ---: |" * len(rows[0][1]), *body, ""]))
