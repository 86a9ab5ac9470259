"""Leaves out the error messages that earlier versions wrote into notes. They can quote cells.

A build now puts such messages in `Rows/`, but a vault can be exported without being built again.
"""

import re
from collections.abc import Iterator

from vaultgen.obsidian.blocks import walk
from vaultgen.obsidian.parse import Parsed

_NOTE_IDS = ("Home.md", "model/", "results/")
_IN_SENTENCE = re.compile(
    r"(?:once fitted|it cannot be|that failed|is left out|be tried within [^:]*)"
    r"(?P<error>: (?P<ticks>`++).*?(?<!`)(?P=ticks)(?!`))",
    re.S,
)
_LISTED_UNDER = ("Not every model could be fitted", "The fit did not converge")


def omit_old_errors(note_id: str, note: Parsed) -> bool:
    """Takes them out of a generated note, and says if there were any."""
    found = list(_errors(note)) if note_id.startswith(_NOTE_IDS) else []
    if found:
        note.omit(found)
    return bool(found)


def _errors(note: Parsed) -> Iterator[tuple[int, int]]:
    for block in walk(note.blocks):
        if block.kind == "paragraph":
            for match in _IN_SENTENCE.finditer(block.text):
                position = note.lines.positions(block)
                yield position(match.start("error")), position(match.end("error") - 1) + 1
        elif block.kind == "quote" and block.marker and block.children[0].text in _LISTED_UNDER:
            yield from (note.lines.extent(each) for each in block.children if each.kind == "list")
