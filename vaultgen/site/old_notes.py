"""Finds the private text that earlier versions wrote into notes: error messages and rare labels.

A build now puts both in `Rows/`, but a vault can be exported without being built again.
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
_RARE_LABEL = re.compile(
    r"too few rows to be scored reliably: “.*?” \([1-4] rows?[,)]"
    r"|” among its labels, and no model can give"
)


def names_rare_label(note: Parsed) -> bool:
    """Whether a generated note shows a rare label, as the vault's figures then do too."""
    return bool(_RARE_LABEL.search(note.text))


def omit_old_errors(note_id: str, note: Parsed) -> bool:
    """Takes the error messages out of a generated note, and says if there were any."""
    found = list(_errors(note)) if note_id.startswith(_NOTE_IDS) else []
    if found:
        note.omit(found)
    return bool(found)


def _errors(note: Parsed) -> Iterator[tuple[int, int]]:
    for block in walk(note.blocks):
        if block.kind == "paragraph":
            for match in _IN_SENTENCE.finditer(block.text):
                yield note.lines.stretch(block, *match.span("error"))
        elif block.kind == "quote" and block.marker and block.children[0].text in _LISTED_UNDER:
            yield from (note.lines.extent(each) for each in block.children if each.kind == "list")
