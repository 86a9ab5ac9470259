"""Turns written notes into files: adds properties and navigation, and mends links."""

import re
from collections.abc import Collection, Mapping, Sequence

from vaultgen.notes.note import IDEA, ROWS, TAG, WrittenNote
from vaultgen.obsidian.anchors import Anchors, find_anchors
from vaultgen.obsidian.links import find_links
from vaultgen.obsidian.properties import join_note
from vaultgen.obsidian.text import fold


def assemble_notes(
    notes: Sequence[WrittenNote],
    retitled: Mapping[str, str | None],
    publish_rows: bool,
    untaught: Collection[str] = (),
) -> dict[str, str]:
    """The text of every note, by path. `untaught` names the models' notes that have no lesson."""
    titles = {fold(note.title) for note in notes}
    titles |= {fold(note.path).removesuffix(".md") for note in notes}
    moved = {fold(old): new for old, new in retitled.items() if fold(old) not in titles}
    replaced = {fold(note.title) for note in notes if note.user_properties is not None}
    short = {fold(note.title): find_anchors(note.body) for note in notes if note.title in untaught}
    files, lessons = {}, {}
    for at, note in enumerate(notes):
        if note.user_properties is not None:
            body = f"{note.body.rstrip()}\n\n{_neighbours(notes, at)}\n"
            text = join_note({**note.user_properties, "order": at}, body)
            lessons[note.path] = _follow(text, moved, (), {})
            continue
        section = note.chapter and "chapter/" + note.chapter.lower().replace(" ", "_")
        properties = {
            "tags": [TAG, *(f"{TAG}/{tag}" for tag in (section, *note.tags) if tag)],
            **({"aliases": note.aliases} if note.aliases else {}),
            "description": note.description,
            **note.draft.properties,
            "order": at,
        }
        idea, _, rest = note.body.partition("\n\n")
        body = f"{idea} ^{IDEA}\n\n{rest}\n\n{_neighbours(notes, at)}\n"
        files[note.path] = join_note(properties, body)
        for title, part in (note.rows | note.errors).items():
            publish = publish_rows and title not in note.errors
            switches = {"tags": [TAG, f"{TAG}/rows"], "publish": publish}
            files[f"{ROWS}/{title}.md"] = join_note(switches, f"{part}\n")
    return {path: _follow(text, moved, replaced, short) for path, text in files.items()} | lessons


def _neighbours(notes: Sequence[WrittenNote], at: int) -> str:
    before = [f"Previous: [[{note.title}]]" for note in notes[max(0, at - 1) : at]]
    after = [f"Next: [[{note.title}]]" for note in notes[at + 1 : at + 2]]
    return "---\n\n" + " · ".join(before + after)


def _follow(
    text: str,
    moved: Mapping[str, str | None],
    replaced: Collection[str],
    short: Mapping[str, Anchors],
) -> str:
    """The text with its links mended. A link to something that is gone becomes plain text.

    Templates link a note by its usual title, and `moved` has its real one, or None. A note that a
    user's lesson has `replaced` has lost its headings and blocks. `short` has the anchors that are
    left in a model's note without its lesson.
    """
    for link in reversed(find_links(text)) if moved or replaced or short else ():
        name, written = fold(link.target).removesuffix(".md"), text[link.start : link.end]
        title = moved.get(name, link.target)
        left = short.get(fold(title or ""))
        if left and link.subpath and link.subpath != f"^{IDEA}" and not left.has(link.subpath):
            title = None
        if name in replaced and link.subpath:
            written = written.replace(f"#{link.subpath}", "", 1).lstrip("!")
        elif title == link.target or written.startswith("<"):
            continue
        elif title:
            written = written.replace(link.target, title, 1) if link.wiki else written
        else:
            label = link.label and re.sub(r"(?<!\\)\|", r"\\|", link.label)
            written = label or link.target.rpartition("/")[2].removesuffix(".md")
        text = text[: link.start] + written + text[link.end :]
    return text
