"""Each chapter's recap, gathered from the screens that its lessons supply."""

from collections.abc import Sequence
from functools import partial

from vaultgen.course.order import CHAPTERS
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, WrittenNote, first_uses
from vaultgen.notes.topic import Lesson, Topic, UserLesson
from vaultgen.planning.contents import Contents, gone, refuse_namesakes
from vaultgen.settings import Settings

FOLDER = "Recaps"
_RECAPPED = CHAPTERS[:-1]  # All but the reference.


def with_recaps(contents: Contents, settings: Settings) -> Contents:
    """The contents, with a recap after the lessons of each chapter."""
    topics, empty = list(contents.topics), []
    for chapter, lessons in _by_chapter(contents.topics).items():
        make = partial(_draft, chapter, [lesson.title for lesson in lessons])
        recap = Topic(f"{chapter} Recap", FOLDER, make, gathers=True, template="recap")
        if not lessons:
            empty.append(recap)
            continue
        refuse_namesakes(contents.topics, [recap], settings)
        last = [each for each in lessons if each.chapter == chapter] or lessons
        topics.insert(topics.index(last[-1]) + 1, recap)
    return Contents(topics, gone(empty) | contents.retitled)


def _by_chapter(topics: Sequence[Topic]) -> dict[str, list[Topic]]:
    """The lessons. A user's goes by its folder, or else with the built-in lesson before it."""
    found: dict[str, list[Topic]] = {chapter: [] for chapter in _RECAPPED}
    lessons = [topic for topic in topics if isinstance(topic, Lesson)]
    chapter = next((each.chapter for each in lessons if each.chapter in found), _RECAPPED[0])
    for lesson in lessons:
        if lesson.chapter in found:
            chapter = lesson.chapter
        if lesson.chapter in found or isinstance(lesson, UserLesson):
            found[chapter].append(lesson)
    return found


async def _draft(chapter: str, titles: Sequence[str], context: Context) -> Draft:
    def screens(notes: Sequence[WrittenNote]) -> dict[str, object]:
        """Two models of a kind share one lesson."""
        own = (note for note in notes if note.title in titles and note.recap)
        uses = first_uses(own, lambda note: [note.template], str)
        return {"lessons": [note for note, _ in uses]}

    return Draft({"chapter": chapter}, properties={"cssclasses": ["slides"]}, overview=screens)
