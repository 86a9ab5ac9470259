"""What `[course]` chooses. A name that fits nothing is refused here, before the data are read."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from vaultgen.errors import InputError, did_you_mean
from vaultgen.notes.topic import Topic
from vaultgen.obsidian.text import fold, name_problem
from vaultgen.planning.user_lessons import user_topic
from vaultgen.settings import SETTINGS_FILE, LessonSettings, Settings, is_template


class LessonChoice(NamedTuple):
    """The lessons that `[course]` chooses, built in and the user's."""

    titles: list[str] | None  # Of notes, in order; an own lesson by its template. None for all.
    user_lessons: list[Topic]

    def has(self, title: str) -> bool:
        return self.titles is None or title in self.titles


def choose(topics: Sequence[Topic], templates: Sequence[Path], settings: Settings) -> LessonChoice:
    """Reads `[course]`. Raises InputError for a name that is no lesson or template."""
    paths = [template.relative_to(settings.vault).as_posix() for template in templates]
    try:
        for name in settings.course.python:
            _template(name, paths, "course.python")
        user_lessons = [
            _user_topic(lesson, paths, settings) for lesson in settings.course.user_lessons
        ]
        listed = settings.course.lessons
        return LessonChoice(
            None if listed is None else _titles(listed, topics, paths, settings), user_lessons
        )
    except InputError as error:
        raise InputError(f"{settings.vault / SETTINGS_FILE}: {error}") from None


def _titles(
    listed: Sequence[str], topics: Sequence[Topic], paths: Sequence[str], settings: Settings
) -> list[str]:
    """The titles of the notes that `course.lessons` names, in its order."""
    home, *others = (topic for topic in topics if topic.title)
    notes = {fold(model.title): [model.title] for model in settings.models}
    for topic in others:
        models = [model.title for model in settings.models if model.kind == topic.estimator]
        namesake = notes.get(fold(topic.title), [])
        alone = [topic.title] if topic.stands_alone else []
        taught = [*models, *namesake] or alone
        notes[fold(topic.title)] = taught if topic.estimator else [topic.title]
    known = [*(t.title for t in others), *(model.title for model in settings.models), *paths]

    titles: list[str] = []
    folded = [fold(name) for name in listed]
    for at, name in enumerate(listed):
        fault = f"`course.lessons` names {name!r}"
        if folded[at] in folded[:at]:
            raise InputError(f"{fault} twice. Keep one.")
        if is_template(name):
            titles.append(_template(name, paths, "course.lessons"))
        elif folded[at] in notes:
            # A model that the list names by its own title stands there, not with its kind.
            found = notes[folded[at]]
            titles += [each for each in found if fold(each) not in set(folded) - {folded[at]}]
            if not found:
                kind = next(t.estimator for t in others if fold(t.title) == folded[at])
                raise InputError(
                    f"{fault}, which is taught on a model of the settings, but none is a {kind}. "
                    "Add its [models.NAME] table, or take the lesson off the list."
                )
        elif chapter := [t.title for t in others if fold(t.chapter) == folded[at]]:
            raise InputError(f"{fault}, a chapter. Name its lessons: {', '.join(chapter)}.")
        elif folded[at].rpartition(" ")[2] in ("exercises", "solutions"):
            raise InputError(f"{fault}. Name the lessons only: their exercises come with them.")
        elif folded[at].endswith(".md"):
            raise InputError(f"{fault}. A lesson of yours is a template, named {name}.j2.")
        elif folded[at] != fold(home.title):  # It comes first in any case.
            raise InputError(f"{fault}, which is not a lesson. {did_you_mean(name, known)}")
    return list(dict.fromkeys(titles))


def _template(name: str, paths: Sequence[str], key: str) -> str:
    """The path of the template `name`, as the disk spells it."""
    if found := [path for path in paths if fold(path) == fold(name)]:
        return name if name in found else found[0]
    hint = did_you_mean(name, paths) if paths else "Save it in the vault's folder."
    raise InputError(f"`{key}` names {name!r}, but the vault has no such template. {hint}")


def _user_topic(lesson: LessonSettings, paths: Sequence[str], settings: Settings) -> Topic:
    topic = user_topic(
        LessonSettings(_template(lesson.template, paths, "course.lessons"), lesson.file)
    )
    if problem := name_problem(topic.title):
        raise InputError(f"the name of {lesson.template!r} is a lesson's title, so it {problem}.")
    if lesson.file and not (file := settings.path(lesson.file)).is_file():
        beside = sorted(path.name for path in file.parent.glob("*.py"))
        hint = did_you_mean(file.name, beside) if beside else "Paths are relative to the vault."
        raise InputError(f"`course.python` names {lesson.file!r}, but there is no {file}. {hint}")
    return topic
