"""A user's lessons: their Python's results, their templates, and what the course takes of them."""

from collections.abc import Awaitable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from types import SimpleNamespace as Record
from typing import Any, TypeVar

import numpy as np
from markupsafe import Markup as Markdown

from vaultgen.errors import InputError
from vaultgen.jobs.scheduler import Crashed
from vaultgen.loading.models import code_of
from vaultgen.notes.context import Context
from vaultgen.notes.note import ROWS, Draft, EmbeddedFigure, Plot, Question, WrittenNote
from vaultgen.notes.topic import Topic, UserLesson
from vaultgen.notes.user_notes import UserNotes
from vaultgen.notes.values import figure_helper, formulas_by_title, user_values
from vaultgen.obsidian.blocks import split_id, walk
from vaultgen.obsidian.parse import Parsed, parse
from vaultgen.obsidian.properties import parse_properties, split_note
from vaultgen.obsidian.rows import Mark, marked
from vaultgen.obsidian.text import fold, one_line
from vaultgen.planning.lesson_code import DataDescription, LessonCode, compute, draw
from vaultgen.settings import TEMPLATE_SUFFIX, LessonSettings, Settings
from vaultgen.site.privacy import Privacy, misplaced_switch

Result = TypeVar("Result")

_QUESTIONS = ("question", "faq", "help")  # Obsidian's three names for one callout.


def user_topic(lesson: LessonSettings) -> Topic:
    """The topic of a user's lesson."""
    folder, _, title = lesson.template.removesuffix(TEMPLATE_SUFFIX).rpartition("/")
    return UserLesson(title, folder, partial(_draft, lesson, title), template=lesson.template)


async def _draft(lesson: LessonSettings, title: str, context: Context) -> Draft:
    if lesson.file is None:
        return Draft()
    settings = context.settings
    code = LessonCode(code_of(lesson, settings), settings.path(lesson.file))
    description = DataDescription(context.evaluation.positive, context.about, settings)
    # It goes first, so that a mistake in it is reported before the long fits.
    job = context.run(compute, code, context.data, description, seconds=60)
    values, shows_rows = await _surviving(code, job)
    figures = {
        name: Plot(draw, (code, name, values, settings.seed), shows_rows=rows)
        for name, rows in shows_rows.items()
    }
    return Draft(values, figures, figure_prefix=f"{title} - ")


async def draw_user_plot(context: Context, plot: Plot) -> bytes:
    """The SVG of a figure from a user's lesson."""
    arguments: tuple[Any, ...] = plot.arguments
    svg = await _surviving(arguments[0], context.run(draw, *arguments, draws=True))
    return marked(svg, Mark(plot.private(context.about), None))


async def _surviving(code: LessonCode, job: Awaitable[Result]) -> Result:
    """The job's result. Raises InputError if the user's code killed its worker."""
    try:
        return await job
    except Crashed as error:
        raise InputError(f"{code.file}: {error}.") from None


class UserTemplates:
    """All the user's templates, lessons or not."""

    def __init__(self, settings: Settings, templates: Sequence[Path], topics: Sequence[Topic]):
        # A template with Python cannot run without it, so it rests while it is not chosen.
        chosen = {fold(lesson.template) for lesson in settings.course.user_lessons}
        resting = set(map(fold, settings.course.python)) - chosen
        wanted = [
            path
            for path in templates
            if fold(path.relative_to(settings.vault).as_posix()) not in resting
        ]
        self._templates = UserNotes(settings.vault, wanted)
        self.problems = self._templates.problems
        # Blank notes, which offer the formulas of lessons that are not chosen.
        self._blanks = [topic.note(Draft()) for topic in topics]

    async def write(
        self, context: Context, notes: Sequence[WrittenNote], lessons: Sequence[WrittenNote]
    ) -> dict[str, str]:
        """Fills in the lessons among the notes, and gives the other templates' texts by path."""
        by_path = {lesson.path: lesson for lesson in lessons}
        taken = [note.path for note in notes if note.path not in by_path]
        taken += [f"{ROWS}/{title}.md" for note in notes for title in note.rows]
        sources = [*self._blanks, *notes]

        def extras(path: str) -> Mapping[str, object]:
            if path not in by_path:
                return {}
            draft = by_path[path].draft
            files = {name: draft.figure_prefix + name for name in draft.figures}
            results = {"lesson": Record(**_as_lists(draft.values))} if draft.values else {}
            return {**results, "figure": figure_helper(notes, files)}

        texts = await self._templates.render(lambda: user_values(context, sources), taken, extras)
        for lesson in lessons:
            _read(lesson, texts.pop(lesson.path), sources, context.settings.vault)
        return texts


def _as_lists(value: Any) -> Any:
    """The value with lists for arrays, whose methods could write files from a template."""
    if isinstance(value, dict):
        return {key: _as_lists(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_as_lists(each) for each in value]
    return value.tolist() if isinstance(value, np.ndarray) else value


def _read(note: WrittenNote, text: str, sources: Sequence[WrittenNote], vault: Path) -> None:
    """Fills in a lesson's note from its text: properties, figures, formulas and questions."""
    front, note.body = split_note(text)
    note.user_properties = properties = parse_properties(front)
    for name, plot in note.draft.figures.items():
        if f"{(file := note.draft.figure_prefix + name)}.svg" in text:
            note.figures[file] = EmbeddedFigure(plot, name)
    # Home and the sheets are published, so they quote nothing of a lesson that is not.
    if Privacy(vault, ()).why_withhold(note.path, properties) or misplaced_switch(text):
        return
    visible = parse(note.body.replace("[[#", f"[[{note.title}#"))  # Cards stand in another note.
    note.description = one_line(str(properties.get("description") or ""))
    asked = _callouts(visible, _QUESTIONS)
    note.questions = [Question(Markdown(title), Markdown(body)) for title, body in asked if title]
    note.recap = "\n\n".join(body for _, body in _callouts(visible, ("summary",)))
    formulas = formulas_by_title(sources).values()
    places = ((visible.text.find(f"$$\n{each.latex}\n$$"), each) for each in formulas)
    note.formulas = [each for at, each in sorted(places, key=lambda pair: pair[0]) if at >= 0]


def _callouts(note: Parsed, kinds: Sequence[str]) -> Iterator[tuple[str, str]]:
    """The title and the body of each callout of these kinds."""
    for block in walk(note.blocks):
        if block.kind == "quote" and block.marker in kinds and block.children[1:]:
            start, end = note.lines.extent(block)
            head, *rest = note.text[start:end].split("\n")
            depth = head.partition("[!")[0].count(">")
            lines = [_unquoted(line, depth) for line in rest]
            if not block.fenced:
                yield split_id(block.children[0])[0].strip(), "\n".join(lines).strip()


def _unquoted(line: str, depth: int) -> str:
    for _ in range(depth):
        line = line.lstrip().removeprefix(">").removeprefix(" ")
    return line
