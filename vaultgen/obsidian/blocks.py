"""A text's nested blocks, from markdown-it-py. Comments are still text here; see `parse`."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Literal

from markdown_it.token import Token

from vaultgen.obsidian.html import closed_elements
from vaultgen.obsidian.rules import PARSER
from vaultgen.obsidian.spans import UNBROKEN

Kind = Literal[
    "quote", "list", "item", "footnote", "table", "row",  # These have children.
    "paragraph", "heading", "title", "math", "cell", "html",  # These have text with spans.
    "rule", "fence", "code", "definition", "id",
]  # fmt: skip

PROSE = ("paragraph", "heading", "title", "math", "cell")

_KINDS: dict[str, Kind] = {
    "blockquote_open": "quote", "bullet_list_open": "list", "ordered_list_open": "list",
    "list_item_open": "item", "footnote_reference_open": "footnote", "heading_open": "heading",
    "hr": "rule", "code_block": "code",
}  # fmt: skip
_TRAILING_ID = re.compile(r"(?:(?<![^\s\]])|(?<=\$\$))\^([A-Za-z0-9-]+)\Z")
_CONTAINER_MARKS = re.compile(r"[-*+>\d.) \t]*")
_BORDER = re.compile(r"\\.|(?P<bar>\|)")
_BORDER_OUTSIDE_SPANS = re.compile(rf"{UNBROKEN}|{_BORDER.pattern}")


@dataclass(slots=True)
class Block:
    """`marker` and `info` are, by kind:

    quote: a callout's type, and its `+` or `-`. Its first child is then a title.
    list, item: the bullet, and an item's number.  heading: its hashes.
    fence: its ticks, and what follows them.  footnote, id: the label.
    definition: the label, and the destination; its text is the title.  cell: its alignment.
    """

    kind: Kind
    first: int  # Lines count from 0.
    end: int  # The line after its last.
    text: str = ""  # Without the marks of its containers.
    marker: str = ""
    info: str = ""
    children: list["Block"] = field(default_factory=list)
    fenced: bool = False  # Between two fences: closed code, or the Admonition plugin's callout.
    margin: int = 0  # For a cell, how much of its row follows it.

    @property
    def language(self) -> str:
        return "".join(self.info.lower().split()[:1])


class Lines:
    """Turns the line numbers of a text's blocks into positions."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]

    def extent(self, block: Block) -> tuple[int, int]:
        """A block's start and end in the text: its whole lines or, for a cell, its own text."""
        start, end = self.starts[block.first], self.starts[block.end] - 1
        if block.kind == "cell":
            end = start + len(self.text[start:end].rstrip(" \t")) - block.margin
            start = self.text.rfind(block.text, start, end)
        return start, end

    def positions(self, block: Block) -> Callable[[int], int]:
        """A function from a position in the block's text to that in the whole text."""
        (start, end), places, shifts, at = self.extent(block), [], [], 0
        for number, line in enumerate(block.text.split("\n"), block.first):
            bare, stop = line.lstrip(), min(end, self.starts[number + 1])
            places.append(at)
            shifts.append(self.text.rfind(bare, start, stop) - (at + len(line) - len(bare)))
            at += len(line) + 1
        return lambda position: position + shifts[bisect_right(places, position) - 1]

    def stretch(self, block: Block, start: int, end: int) -> tuple[int, int]:
        """Where `block.text[start:end]` stands in the whole text."""
        position = self.positions(block)
        return position(start), position(end - 1) + 1

    def opens_line(self, position: int) -> bool:
        """Whether only bullets, quote marks and spaces precede a position on its line."""
        start = self.starts[bisect_right(self.starts, position) - 1]
        return bool(_CONTAINER_MARKS.fullmatch(self.text, start, position))


def read_blocks(text: str) -> list[Block]:
    """The top-level blocks of a text with LF line ends."""
    tokens: list[Token] = []
    PARSER.block.parse(text, PARSER, {"closed": closed_elements(text)}, tokens)
    nest = [Block("quote", 0, 0)]
    for token in tokens:
        if token.nesting < 0:
            nest.pop()
        elif token.type == "inline":
            nest[-1].text = token.content
        else:
            block = _block(token)
            if block.kind == "row":
                block.children = _cells(block, nest[-1].info.split(" "))
            nest[-1].children.append(block)
            if token.nesting:
                nest.append(block)
    return nest[0].children


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    """All blocks in the order of the text, each before its children."""
    waiting = list(blocks)[::-1]
    while waiting:
        yield (block := waiting.pop())
        waiting += block.children[::-1]


def split_id(block: Block) -> tuple[str, str]:
    """A block's text without the `^id` that ends it, and that id."""
    takes_id = block.kind in ("paragraph", "heading", "title", "math") and "^" in block.text
    found = _TRAILING_ID.search(block.text) if takes_id else None
    return (block.text[: found.start()].rstrip(), found[1]) if found else (block.text, "")


def _block(token: Token) -> Block:
    first, end = token.map or (0, 0)
    kind: Kind = _KINDS.get(token.type, token.type)  # type: ignore[arg-type]
    block = Block(kind, first, end, token.content, token.markup, token.info)
    if meta := token.meta:
        block.fenced = meta.get("fenced", False)
        if kind == "definition":
            block.text, block.marker, block.info = meta["title"], meta["id"], meta["url"]
        elif kind == "footnote":
            block.marker = meta["label"]
    if token.markup == ">":
        block.marker = ""
    return block


def _cells(row: Block, alignments: list[str]) -> list[Block]:
    """A row's cells. Spare ones join the last, so that no word is dropped."""
    text, columns = row.text, len(alignments)
    for border in _BORDER, _BORDER_OUTSIDE_SPANS:
        bars = [found.start() for found in border.finditer(text) if found["bar"]]
        edges = sorted({*bars, 0 if bars[:1] == [0] else -1})
        edges += [len(text)] * (edges[-1] != len(text) - 1 or len(edges) == 1)
        if len(edges) <= columns + 1:
            break
    del edges[columns:-1]
    cells = [Block("cell", row.first, row.end, marker=alignment) for alignment in alignments]
    for cell, left, right in zip(cells, edges, edges[1:], strict=False):
        cell.text, cell.margin = text[left + 1 : right].strip(), len(text) - right
    return cells
