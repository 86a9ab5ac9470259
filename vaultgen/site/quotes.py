"""Leaves out of a generated note what it quotes from notes that are not published.

That is decided at the export, since a note can be made private without another build. There is no
hidden marker: each quotation names its source in a link that the reader sees, and `_FORMS` lists
the wordings that the templates use for that. A new way of quoting needs a line there.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from vaultgen.obsidian.blocks import Block, walk
from vaultgen.obsidian.links import Link, find_links
from vaultgen.obsidian.parse import Parsed
from vaultgen.obsidian.solutions import SOLUTIONS_ID

# How much a link attributes to its source.
Extent = Literal[
    "words",  # The pattern's group `quoted`.
    "series",  # Each link of "A, B and C" its own name, and all together their paragraph.
    "row",  # The link's row of a table, or its item of a list.
    "block",  # The link's paragraph, or the callout around it.
    "block before",  # The link's paragraph, and the block before that.
    "entry",  # From the link's paragraph to the next such paragraph or heading.
    "section",  # From the heading above the link to the next heading.
    "rest",  # All that follows the link's paragraph.
]

_ANY_LINK = r"(?:\[\[[^\n]+?\]\]|\[[^\[\]\n]*\]\((?:[^()\n]|\([^()\n]*\))*\))"
_LINK = rf"(?P<link>{_ANY_LINK})"
_SERIES = rf"(?P<link>{_ANY_LINK}(?:,?\s+(?:and\s+)?{_ANY_LINK})*)"
# By the start of the quoting note's id. Released vaults hold these wordings, so each one stays.
_FORMS: dict[str, dict[str, Extent]] = {
    "Home.md": {
        rf"^{_LINK}(?P<quoted>: .*)": "words",
        rf"(?P<quoted>, and compare with the {_LINK})": "words",
        rf"(?P<quoted>, beginning with {_LINK})": "words",
        rf"(?:double as slides|has a full report):\s+{_SERIES}": "series",
        rf"^Begin with {_LINK}, and follow": "block",
        rf"In {_LINK} you change a model": "row",
        rf"^{_LINK} has the details": "block",
        rf"{_LINK}[*_]* says on one page": "block",
        rf"{_LINK} says what follows": "section",  # The headline results give the same verdict.
        rf": see {_LINK}\.[*_]": "block before",
        rf"^Try yourself on the {_LINK}": "block before",
    },
    "Reference/Flashcards.md": {rf"^From {_LINK}\.": "section"},
    "Recaps/": {rf"^From {_LINK}\.": "section"},
    "Reference/Formula Sheet.md": {rf", from {_LINK}:": "entry"},
    "Reference/What Changed.md": {rf"^\| *{_LINK}: ": "row"},
    "Exercises/": {rf"^When you have tried, compare with {_LINK}": "block"},
    SOLUTIONS_ID: {rf"^These are the worked solutions of {_LINK}": "rest"},
}


class Quotation(NamedTuple):
    source: str  # The target of its link.
    start: int  # Positions in the parsed note's `text`.
    end: int


def omit_quotations(
    note_id: str, note: Parsed, is_published: Callable[[str], bool | None]
) -> list[str]:
    """Takes out of a generated note what it quotes from unpublished ones, and names those.

    `is_published` answers for a link's target, with None if there is no such note.
    """
    forms = next((forms for start, forms in _FORMS.items() if note_id.startswith(start)), {})
    private = list(_private_quotations(note, forms, is_published))
    if "section" in forms.values():  # The heading names the source too, should the link be deleted.
        private += [
            Quotation(block.text, *_span(note, _quoted_blocks(note.blocks, at, "section", set())))
            for at, block in enumerate(note.blocks)
            if _is_main_heading(block) and is_published(block.text) is False
        ]
    if private:
        note.omit((each.start, each.end) for each in private)
    return list(dict.fromkeys(each.source for each in private))


def _private_quotations(
    note: Parsed, forms: Mapping[str, Extent], is_published: Callable[[str], bool | None]
) -> Iterator[Quotation]:
    for pattern, extent in forms.items():
        found = [
            (at, block, match)
            for at, outer in enumerate(note.blocks)
            for block in walk([outer])
            if block.kind in ("paragraph", "row")
            and (match := re.search(pattern, block.text, re.S))
        ]
        openings = {at for at, _, _ in found}
        for at, block, match in found:
            links = find_links(match["link"])
            kept = [is_published(link.target) for link in links]
            for number in (number for number, stays in enumerate(kept) if not stays):
                if extent == "words":
                    span = note.lines.stretch(block, *match.span("quoted"))
                elif extent == "series" and any(kept):
                    ends = _with_separator(links, number, opens=not any(kept[:number]))
                    span = note.lines.stretch(block, *(match.start("link") + n for n in ends))
                elif extent in ("row", "series"):
                    span = _span(note, [block])
                else:
                    span = _span(note, _quoted_blocks(note.blocks, at, extent, openings))
                yield Quotation(links[number].target, *span)


def _with_separator(links: Sequence[Link], at: int, *, opens: bool) -> tuple[int, int]:
    """A link with the comma or "and" before it or, if it opens the series, after it."""
    return (links[at].start, links[at + 1].start) if opens else (links[at - 1].end, links[at].end)


def _quoted_blocks(blocks: list[Block], at: int, extent: Extent, openings: set[int]) -> list[Block]:
    """`at` is the block with the link, and `openings` are all blocks with a link of its form."""
    if extent == "block":
        return [blocks[at]]
    if extent == "block before":
        return blocks[max(at - 1, 0) : at + 1]
    if extent == "rest":
        return blocks[at + 1 : _footer(blocks)]
    ends = (n for n in range(at + 1, len(blocks)) if n in openings or _is_main_heading(blocks[n]))
    end = next(ends, _footer(blocks))
    if extent == "section":
        after = max((n + 1 for n in openings if n < at), default=0)
        at = max((n for n in range(after, at + 1) if _is_main_heading(blocks[n])), default=at)
    return blocks[at:end]


def _is_main_heading(block: Block) -> bool:
    return block.kind == "heading" and block.marker in ("#", "##")


def _footer(blocks: Sequence[Block]) -> int:
    """Where the links to the previous and the next note start, or else the note's end."""
    footer = [block.kind for block in blocks[-2:]] == ["rule", "paragraph"]
    return len(blocks) - 2 * (footer and blocks[-1].text.startswith(("Previous: ", "Next: ")))


def _span(note: Parsed, blocks: Sequence[Block]) -> tuple[int, int]:
    """From the first block to the last, with its line end."""
    if not blocks:
        return 0, 0
    end = note.lines.starts[blocks[-1].end]
    return note.lines.starts[blocks[0].first], min(end, len(note.text))
