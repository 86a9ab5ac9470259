"""Runs every topic, and writes and illustrates its notes. The vault is not touched."""

import asyncio
import json
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass

from markupsafe import Markup as Markdown

from vaultgen.evaluation.metrics.metric import Metric
from vaultgen.evaluation.models import Model
from vaultgen.jobs.loop import after_urgent_work
from vaultgen.jobs.scheduler import subject
from vaultgen.jobs.store import Store
from vaultgen.jobs.waiting import in_order
from vaultgen.notes.context import Context
from vaultgen.notes.drawing import marked_svg
from vaultgen.notes.formats import show
from vaultgen.notes.note import FIGURES, Plot, WrittenNote
from vaultgen.notes.render import Renderer
from vaultgen.notes.snippets import Snippets, reproduce
from vaultgen.notes.topic import Topic, UserLesson
from vaultgen.obsidian.rows import ROWS_KEY
from vaultgen.planning.user_lessons import UserTemplates, draw_user_plot

Drawings = dict[str, asyncio.Future[bytes]]  # Figures by path, which may not be ready yet.
_Draw = Callable[[Context, Plot], Coroutine[None, None, bytes]]


@dataclass(frozen=True)
class Composed:
    """The notes and figures of a vault, before they are assembled into files."""

    notes: list[WrittenNote]  # In reading order.
    drawings: Drawings
    figure_data: dict[str, bytes]  # By path, for the interactive ones.
    user_notes: dict[str, str]  # By path: what the templates that are not lessons gave.


def renderer_for(context: Context, store: Store) -> Renderer:
    """A renderer with the values and filters that every built-in template can use."""
    evaluation = context.evaluation
    shared = {
        "context": context,
        "evaluation": evaluation,
        "settings": context.settings,
        "data": context.data,
        "about": context.about,
        "positive": evaluation.positive_name,
        "positive_class": context.class_names[evaluation.positive],
        "negative": evaluation.negative_name,
        "label_metric": Metric(evaluation.metric.label_metric).title,
        "snippet": Snippets(context),
    }
    return Renderer(store, shared, {"link": _link, "reproduce": reproduce})


def _link(model: Model) -> Markdown:
    return Markdown(f"[[{model.title}]]") if model.declared else show(model.title)


async def compose(
    context: Context, renderer: Renderer, topics: Sequence[Topic], templates: UserTemplates
) -> Composed:
    """Computes each topic's draft, runs its template, and starts to draw its figures."""
    drawings: Drawings = {}
    data_files: dict[str, bytes] = {}

    def write(note: WrittenNote, others: Sequence[WrittenNote] = ()) -> None:
        renderer.render(note, others)
        illustrate(note, _draw)

    def illustrate(note: WrittenNote, draw: _Draw) -> None:
        subject.set(note.title)
        for name, shown in note.figures.items():
            plot = shown.plot
            drawings[_svg_path(name)] = asyncio.create_task(draw(context, plot))
            if plot.interactive:
                switches = {"publish": True, ROWS_KEY: plot.private(context.about)}
                data = {**plot.interactive, **switches}
                text = json.dumps(data, ensure_ascii=False, allow_nan=False)
                data_files[f"{FIGURES}/{name}.json"] = f"{text}\n".encode()

    async def note_on(topic: Topic) -> WrittenNote:
        subject.set(topic.title)
        note = topic.note(await topic.make_draft(context))
        if not note.draft.overview and not isinstance(topic, UserLesson):
            await after_urgent_work()  # The workers get their jobs first.
            write(note)
        return note

    notes = await asyncio.gather(*map(note_on, topics))
    lessons = [n for n, topic in zip(notes, topics, strict=True) if isinstance(topic, UserLesson)]
    user_notes = await templates.write(context, notes, lessons)
    for note in lessons:
        illustrate(note, draw_user_plot)
    # A mistake in a user's figure must stop the build before any note is written.
    await in_order(*(drawings[_svg_path(name)] for note in lessons for name in note.figures))
    for note in notes[::-1]:  # Last to first, so that Home can describe the other overviews.
        if gather := note.draft.overview:
            await after_urgent_work()
            if any(gather(notes).values()):
                write(note, notes)
            else:
                notes.remove(note)
    return Composed(notes, dict(sorted(drawings.items())), data_files, user_notes)


def _svg_path(name: str) -> str:
    return f"{FIGURES}/{name}.svg"


async def _draw(context: Context, plot: Plot) -> bytes:
    return await marked_svg(plot, plot.private(context.about), context.data.names, context.run)
