"""Keeps each block id at the end of its block, the only place where Obsidian sees one."""

import re

from vaultgen.obsidian.anchors import anchors_of
from vaultgen.obsidian.blocks import split_id, walk
from vaultgen.obsidian.parse import parse
from vaultgen.sync.conflicts import is_conflict

_CONTAINER_MARKS = re.compile(r"(?:[>\s]|[-*+] |\d+[.)] )*")


def keep_ids_last(merged: str, mine: str, fresh: str) -> str:
    """Mends each id of the user's body or the fresh one that has text after it in `merged`."""
    if "^" not in merged:
        return merged
    for id_ in sorted((_ids(mine) | _ids(fresh)) - _ids(merged)):
        merged = _put_last(merged, id_)
    return merged


def _ids(body: str) -> set[str]:
    return set(anchors_of(parse(body)).blocks)


def _put_last(body: str, id_: str) -> str:
    """Moves the id to the end of its paragraph. Where it cannot go there, ends the paragraph."""
    note = parse(body)
    written = re.compile(rf"(?:\n[> \t]*| +|^)(\^{id_})(?![\w-])", re.I | re.M)
    for block in walk(block for block in note.blocks if not is_conflict(block)):
        start, end = note.lines.extent(block)
        found = written.search(note.text, start, end) if block.kind == "paragraph" else None
        if found is None:
            continue
        id_start, id_end = note.in_source(found.start(1)), note.in_source(found.end() - 1) + 1
        # An id that opens the paragraph belongs to the table or list above it.
        if block.text.startswith(found[1]) or split_id(block)[1]:
            margin = _margin(note.text[start:end])
            rest = body[id_end:].lstrip("> \t\n")
            return f"{body[:id_end]}\n{margin.rstrip()}\n{margin}{rest}"
        last = note.in_source(start + len(note.text[start:end].rstrip()) - 1) + 1
        before = body[:id_start].removesuffix(found[0].removesuffix(found[1]))
        return f"{before}{body[id_end:last]} {found[1]}{body[last:]}"
    return body


def _margin(lines: str) -> str:
    """The quote marks and indent that keep a new line in the same callout or list item."""
    marks = _CONTAINER_MARKS.match(lines)
    return re.sub(r"[^>\s]", " ", marks[0]) if marks else ""
