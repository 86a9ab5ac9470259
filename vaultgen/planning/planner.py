"""Plans the whole vault, and checks its links, before a file is written."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from vaultgen.course.labs import lab_files
from vaultgen.course.order import READING_ORDER
from vaultgen.environment.resources import NOTE_TEMPLATES
from vaultgen.findings.what_changed.finding import EMPHASIS
from vaultgen.jobs import loop
from vaultgen.jobs.pool import WorkerPool
from vaultgen.jobs.progress import ProgressBar
from vaultgen.jobs.reasons import Recomputed, explain
from vaultgen.jobs.scheduler import Preload, Scheduler
from vaultgen.jobs.store import Store
from vaultgen.jobs.waiting import in_order
from vaultgen.loading.evaluation import load_evaluation
from vaultgen.notes.assembly import assemble_notes
from vaultgen.notes.context import Context
from vaultgen.notes.topic import Lesson, Topic
from vaultgen.obsidian.anki import CARDS_NOTE, DECK_FILE, anki_deck
from vaultgen.obsidian.broken import broken_links
from vaultgen.obsidian.links import Resolver
from vaultgen.planning.choice import choose
from vaultgen.planning.compose import Composed, Drawings, compose, renderer_for
from vaultgen.planning.concept_map import concept_map
from vaultgen.planning.contents import Contents, arrange, gone, load_topic
from vaultgen.planning.headline import headline
from vaultgen.planning.obsidian_files import obsidian_files
from vaultgen.planning.recaps import with_recaps
from vaultgen.planning.sheets import with_sheets
from vaultgen.planning.user_lessons import UserTemplates
from vaultgen.settings import Settings
from vaultgen.sync.disk import Disk
from vaultgen.sync.inputs import Inputs, user_templates
from vaultgen.sync.ledger import read_ledger
from vaultgen.sync.plan import Plan

_TRY_IT = "Try It Yourself.md"
_PRELOAD = Preload(computing="sklearn.ensemble", drawing="matplotlib.figure")


class Planned(NamedTuple):
    """The files to write, and what the terminal says of the work."""

    plan: Plan
    recomputed: tuple[Recomputed, ...]
    headline: str


def load_topics() -> list[Topic]:
    """Every built-in lesson and finding, in reading order."""
    return [load_topic(name) for name in READING_ORDER]


def plan_vault(
    settings: Settings,
    inputs: Inputs,
    settings_text: str | None,
    pool: WorkerPool | None = None,
    outdated: Callable[[], bool] = lambda: False,
    notes_ready: Callable[[Plan], None] = lambda plan: None,
) -> Planned:
    """Computes every file of the vault.

    Until the notes are ready, it gives up as soon as `outdated` returns true. Then `notes_ready`
    gets the plan so far, in which some figures may be `undrawn`.
    """
    store = Store.default()

    async def planned() -> Planned:
        with (
            ProgressBar() as progress,
            Scheduler(store, progress, _PRELOAD, pool, settings.job_files()) as scheduler,
        ):
            plan, drawings, summary = await loop.unless_outdated(
                outdated, _plan(settings, inputs, settings_text, scheduler, store)
            )
            if not any(each.done() and each.exception() for each in drawings.values()):
                notes_ready(_with_figures(plan, drawings))
            await in_order(*drawings.values())
            plan = _with_figures(plan, drawings)
            return Planned(plan, explain(scheduler, store, settings.vault), summary)

    return loop.run(planned())


async def _plan(
    settings: Settings,
    inputs: Inputs,
    settings_text: str | None,
    scheduler: Scheduler,
    store: Store,
) -> tuple[Plan, Drawings, str]:
    """The plan without its figures, those figures, and the headline."""
    topics = load_topics()
    paths = user_templates(settings.vault)
    chosen = choose(topics, paths, settings)
    templates = UserTemplates(settings, paths, topics)
    source, evaluation, positive_reason = await load_evaluation(settings, scheduler.run)
    contents = arrange(topics, evaluation, settings, chosen)
    contents = with_sheets(with_recaps(contents, settings), settings)
    lessons = {topic.title: topic for topic in contents.topics if isinstance(topic, Lesson)}
    ledger = read_ledger(Disk(settings.vault))
    context = Context(settings, source, evaluation, positive_reason, lessons, ledger)
    composed = await compose(context, renderer_for(context, store), contents.topics, templates)
    notes = _note_files(composed, contents, context)
    others = composed.figure_data | concept_map(contents) | obsidian_files(context)
    others |= lab_files(context.chapters) | _anki_file(notes)
    problems = [
        *(failure.sentence for failure in await evaluation.failures()),
        *_broken_links(notes, [*others, *composed.drawings], _with_users_links(composed, contents)),
        *(context.audit.problems if context.audit else ()),
        *templates.problems,
    ]
    notes |= composed.user_notes
    plan = Plan(
        files={path: text.encode() for path, text in notes.items()} | others,
        ids={note.path: note.draft.id for note in composed.notes if note.draft.id},
        inputs=inputs,
        settings=settings.flat(),
        results={
            f"{note.title}: {name}": str(value)
            for note in composed.notes
            for name, value in note.draft.results.items()
        },
        problems=tuple(problems),
        warnings=source.notices,
        settings_text=settings_text,
        emphasis=EMPHASIS,
        ledger=[entry for note in composed.notes for entry in note.draft.ledger],
    )
    return plan, composed.drawings, await headline(context)


def _with_figures(plan: Plan, drawings: Drawings) -> Plan:
    figures = {path: each.result() if each.done() else b"" for path, each in drawings.items()}
    undrawn = [path for path, figure in figures.items() if not figure]
    return replace(plan, files={**plan.files, **figures}, undrawn=undrawn)


def _note_files(composed: Composed, contents: Contents, context: Context) -> dict[str, str]:
    """The text of each generated note, by path."""
    written = {note.title for note in composed.notes}
    left_out = gone(topic for topic in contents.topics if topic.title not in written)
    without_lesson = {model.title for model in context.evaluation.models} - context.lessons.keys()
    publish_rows = context.settings.data.publish_rows
    notes = assemble_notes(
        composed.notes, contents.retitled | left_out, publish_rows, without_lesson
    )
    if context.settings.course.lessons is None:  # `fill` computes it, as it does a user's note.
        notes[_TRY_IT] = (NOTE_TEMPLATES / _TRY_IT).read_text(encoding="utf-8")
    return notes


def _with_users_links(composed: Composed, contents: Contents) -> set[str]:
    """The paths of a user's lessons, and of the notes that quote them."""
    lessons = {note.path for note in composed.notes if note.user_properties is not None}
    quoting = {f"{t.chapter}/{t.title}.md" for t in contents.topics if t.gathers}
    return lessons | quoting if lessons else set()


def _broken_links(notes: Mapping[str, str], others: Iterable[str], skipped: set[str]) -> list[str]:
    """Of the notes that are not `skipped`. Those may link to any file, so `check` follows them."""
    checked = {path: text for path, text in notes.items() if path not in skipped}
    broken = broken_links(checked, [*notes, *others])
    return [f"{link.path}:{link.line}: {link.message}" for link in broken]


def _anki_file(notes: Mapping[str, str]) -> dict[str, bytes]:
    if CARDS_NOTE not in notes:
        return {}
    resolve = Resolver(notes).resolve
    return {DECK_FILE: anki_deck(notes[CARDS_NOTE], lambda target: resolve(target, CARDS_NOTE))}
