"""Which notes a vault holds, and in what order."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib import import_module
from importlib.util import find_spec
from typing import NamedTuple

from vaultgen.course.examples import formulas as example_formulas
from vaultgen.errors import InputError
from vaultgen.evaluation import formulas
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.metrics import formulas as score_formulas
from vaultgen.evaluation.models import Model
from vaultgen.findings.models.finding import ANY_ESTIMATOR, note_on
from vaultgen.findings.models.results import results_note
from vaultgen.formula import formulas_in
from vaultgen.notes.topic import Finding, Lesson, Topic, UserLesson
from vaultgen.planning.choice import LessonChoice
from vaultgen.settings import SETTINGS_FILE, Settings

_SHARED_FORMULAS = formulas, score_formulas, example_formulas


def load_topic(name: str) -> Topic:
    """Imports the lesson or finding that a line of the reading order names."""
    finding = name.startswith("findings/")
    package = ("vaultgen." if finding else "vaultgen.course.") + name.replace("/", ".")
    kind = "finding" if finding else "lesson"
    topic: Topic = getattr(import_module(f"{package}.{kind}"), kind.upper())
    lesson = [import_module(f"{package}.formulas")] if find_spec(f"{package}.formulas") else []
    return replace(topic, template=name, formulas=formulas_in(*_SHARED_FORMULAS, *lesson))


class Contents(NamedTuple):
    """The vault's notes in reading order, and where links to absent titles should lead."""

    topics: list[Topic]  # One for each note.
    retitled: dict[str, str | None]  # Where a lesson is, by its usual title. None if nowhere.


def arrange(
    topics: Sequence[Topic],
    evaluation: Evaluation,
    settings: Settings,
    chosen: LessonChoice | None = None,
) -> Contents:
    """The vault's contents: Home, the `chosen` lessons, the other findings, the models' results.

    The models' notes, in the order of the settings, take the place of their lessons. A lesson that
    `stands_alone` also goes to a model that has its title. If no model takes it, it is a note at
    the same path, which keeps the user's edits.
    """
    chosen = chosen or LessonChoice(None, [])
    by_estimator = {topic.estimator: topic for topic in topics if topic.estimator}
    by_title = {topic.title.casefold(): topic for topic in topics if topic.stands_alone}

    def lesson_of(model: Model) -> Topic | None:
        return by_title.get(model.title.casefold()) or by_estimator.get(model.kind)

    def note_of(model: Model) -> Topic:
        lesson = lesson_of(model) if chosen.has(model.title) else None
        return note_on(model, lesson or by_estimator[ANY_ESTIMATOR], evaluation)

    taught = [lesson_of(model) for model in evaluation.models]
    theirs = {lesson.title.casefold() for lesson in chosen.user_lessons if chosen.titles is None}
    alone = [t for title, t in by_title.items() if t not in taught and title not in theirs]
    at = next((at for at, topic in enumerate(topics) if topic.estimator), 0)
    models = map(note_of, evaluation.models)
    usual = [*topics[:at], *models, *(t for t in topics[at:] if not t.estimator or t in alone)]
    usual = _with_foundations_first(usual)
    titles = [topic.title.casefold() for topic in usual]
    for model in evaluation.models:
        if titles.count(model.title.casefold()) > 1:
            raise InputError(
                f"{settings.vault / SETTINGS_FILE}: `models.{model.name}.title` is "
                f"{model.title!r}, the name of another note. Choose a different title."
            )
    reports = [results_note(model) for model in evaluation.models]
    for model, report in zip(evaluation.models, reports, strict=True):
        if report.title.casefold() in titles:
            raise InputError(
                f"{settings.vault / SETTINGS_FILE}: the results of `models.{model.name}` go "
                f"in {report.title!r}, which is the title of another model. Change one `title`."
            )
    arranged = [*_in_order(usual, chosen), *reports]
    titles = [topic.title.casefold() for topic in arranged]
    for lesson in chosen.user_lessons:
        if titles.count(lesson.title.casefold()) > 1:
            raise InputError(
                f"{settings.vault / lesson.template}: {lesson.title!r} is the name of another "
                "note of the course. Rename the template."
            )
    firsts = {t.title: evaluation.of_kind(kind) for kind, t in by_estimator.items() if t.title}
    firsts = {title: m for title, m in firsts.items() if m or title.casefold() not in titles}
    retitled = {title: model.title if model else None for title, model in firsts.items()}
    return Contents(arranged, retitled | gone(t for t in usual if t.title.casefold() not in titles))


def _with_foundations_first(topics: Sequence[Topic]) -> list[Topic]:
    """Moves each lesson ahead of the first that builds on it, whatever the order of the models."""
    ordered = list(topics)
    for topic in (each for each in topics if each.precedes):
        at = next(n for n, t in enumerate(ordered) if t is topic or t.estimator in topic.precedes)
        ordered.remove(topic)
        ordered.insert(at, topic)
    return ordered


def refuse_namesakes(topics: Sequence[Topic], added: Sequence[Topic], settings: Settings) -> None:
    """Raises InputError if a model or a user's lesson has the title of an added note."""
    for topic in topics:
        if topic.title.casefold() in (each.title.casefold() for each in added):
            by_user = isinstance(topic, UserLesson)
            file = topic.template if by_user else SETTINGS_FILE
            raise InputError(
                f"{settings.vault / file}: {topic.title!r} "
                "is the name of another note of the course. "
                + ("Rename the template." if by_user else "Give the model another `title`.")
            )


def gone(topics: Iterable[Topic]) -> dict[str, str | None]:
    """The entries of `Contents.retitled` for notes that are left out."""
    return {name: None for t in topics for name in (t.title, f"{t.chapter}/{t.title}")}


def _in_order(usual: Sequence[Topic], chosen: LessonChoice) -> list[Topic]:
    if chosen.titles is None:
        at = next((at for at, topic in enumerate(usual) if topic.gathers), len(usual))
        return [*usual[:at], *chosen.user_lessons, *usual[at:]]
    by_name = {t.title: t for t in usual} | {
        lesson.template: lesson for lesson in chosen.user_lessons
    }
    listed = [by_name[name] for name in chosen.titles]
    teaches = any(isinstance(topic, Lesson) for topic in listed)
    given = (t for t in usual if isinstance(t, Finding) or t.gathers)
    given = (t for t in given if teaches or not (t.gathers or t.with_course))
    home, *rest = (topic for topic in given if not chosen.has(topic.title))
    return [home, *listed, *rest]
