"""The Canvas that maps the concepts, from the cards and edges that the topics declare."""

from collections.abc import Sequence
from itertools import count

from vaultgen.course.order import CHAPTER_EDGES, CHAPTERS
from vaultgen.notes.note import IDEA
from vaultgen.notes.topic import Lesson, Topic, UserLesson
from vaultgen.obsidian.canvas import Canvas, Cell
from vaultgen.planning.contents import Contents
from vaultgen.planning.obsidian_files import CHAPTER_COLOURS

PATH = "Concept Map.canvas"
_COLUMNS = 4
_USER_GROUP = "More lessons"


def concept_map(contents: Contents) -> dict[str, bytes]:
    """The Canvas, by its path. Chapters stand in two columns; one without cards is left out."""
    if not any(isinstance(topic, Lesson) for topic in contents.topics):
        return {}
    user_lessons = [topic for topic in contents.topics if isinstance(topic, UserLesson)]
    built_in = [topic for topic in contents.topics if not isinstance(topic, UserLesson)]
    canvas, tops, ends = Canvas(), [0.0, 0.0], dict[str, str]()
    mapped = [c for c in CHAPTERS if any(t.card and t.chapter == c for t in built_in)]
    for at, chapter in enumerate(mapped):
        topics = [topic for topic in built_in if topic.chapter == chapter]
        paths = {topic.title: f"{chapter}/{topic.title}.md" for topic in topics}
        side, cells = at % 2, _cells(topics)
        cards = {(side * _COLUMNS + x, tops[side] + y): paths[cells[x, y]] for x, y in cells}
        canvas.add_group(chapter, cards, f"#^{IDEA}", CHAPTER_COLOURS[chapter])
        tops[side] = max(row for _, row in cards) + 1.5
        ends |= {chapter: chapter, **paths}
    cards = {
        (at % _COLUMNS, tops[0] + at // _COLUMNS): f"{topic.chapter}/{topic.title}.md".lstrip("/")
        for at, topic in enumerate(user_lessons)
    }
    canvas.add_group(_USER_GROUP, cards, "", CHAPTER_COLOURS[CHAPTERS[-1]])

    def end(title: str) -> str | None:
        return ends.get(contents.retitled.get(title, title) or "")

    edges = []
    for topic in built_in:
        own = ends.get(topic.title)
        edges += [(end(title), label, own) for title, label in topic.edges_in.items()]
        edges += [(own, label, end(title)) for title, label in topic.edges_out.items()]
    for start, label, stop in edges + [(end(a), label, end(b)) for a, label, b in CHAPTER_EDGES]:
        if start and stop:
            canvas.add_edge(start, label, stop)
    return {PATH: canvas.to_bytes()}


def _cells(topics: Sequence[Topic]) -> dict[Cell, str]:
    """Titles by cell. A topic without a cell of its own gets a free one, from the last row on."""
    placed = sorted((topic.card[::-1], topic.title) for topic in topics if topic.card)
    cells = {(column, row): title for (row, column), title in placed}
    rows = count(max(row for _, row in cells))
    free = ((x, y) for y in rows for x in range(_COLUMNS) if (x, y) not in cells)
    others = [topic.title for topic in topics if topic.title not in cells.values()]
    return cells | dict(zip(free, others, strict=False))
