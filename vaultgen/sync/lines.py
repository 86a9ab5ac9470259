"""A note's body as the lines that the merge works on, each knowing what it is part of."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from vaultgen.obsidian.regions import find_regions

CONFLICT_TITLE = "> [!warning] Your version, from before this part was regenerated"
QUOTE = re.compile(r"(?:> ?)*")
LIST_ITEM = re.compile(r"[> \t]*(?:[-*+]|\d+[.)]) ")

_LINE = re.compile(r"^.*\S.*$", re.M)
_CONFLICT = re.compile(r"> \[!\w+\][+-]? Your version")
ROW = re.compile(r"[> \t]*\|")
_CONTINUES_BLOCK = re.compile(r"\^[A-Za-z0-9-]+\s*$|  |\t")
_CELL = re.compile(r"(?<!\\)\|")
_RULE = re.compile(r"(:?)-+(:?)")

Kind = Literal["text", "row", "code", "math", "comment", "conflict"]


@dataclass(frozen=True)
class Line:
    text: str  # more than one line where a comment or a split paragraph must stay together
    gap: str  # the line ends and blank lines before it
    start: int
    kind: Kind
    block: int  # lines of one paragraph, list, table, formula, fence or callout share it
    span: int | None  # for a line of a fence or a display formula, the index of its first line
    hidden: bool  # starts inside a comment

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def plain(self) -> str:
        """The text without the padding that Obsidian's table editor adds."""
        if self.kind != "row":
            return self.text
        lead, *cells = _CELL.split(self.text)
        cells = [cell.strip() for cell in cells]
        if all(_RULE.fullmatch(cell) or not cell for cell in cells):
            cells = [_RULE.sub(r"\1---\2", cell) for cell in cells]
        return f"{lead}| {' | '.join(cells)}".rstrip()

    @property
    def cells(self) -> list[str]:
        return [cell.strip() for cell in _CELL.split(self.text.rstrip().removesuffix("|"))[1:]]


def split_lines(body: str) -> list[Line]:
    """The lines that are not blank."""
    regions = find_regions(body)[::-1]
    lines: list[Line] = []
    for match in _LINE.finditer(body):
        text, start, end = match[0], match.start(), match.end()
        last = lines[-1] if lines else None
        while regions and regions[-1].end <= start:
            regions.pop()
        region = regions[-1] if regions and regions[-1].start < end else None
        inside = region is not None and region.start < start
        gap = body[last.end if last else 0 : start]
        joined = gap == "\n" or inside or _CONTINUES_BLOCK.match(text)
        block = last.block + (not joined) if last else 0
        kind: Kind = "row" if ROW.match(text) else "text"
        span = None
        if region and region.kind == "comment":
            if not inside and not (body[start : region.start] + body[region.end : end]).strip():
                kind = "comment"
        elif region and (inside or region.end > end):
            kind = region.kind
            span = last.span if inside and last and last.span is not None else len(lines)
        in_conflict = last and last.kind == "conflict" and gap == "\n" and text.startswith(">")
        if in_conflict or _CONFLICT.match(text):
            kind, span = "conflict", None
        hidden = inside and region is not None and region.kind == "comment"
        lines.append(Line(text, gap, start, kind, block, span, hidden))
    return lines


def conflict_lines(text: str) -> set[int]:
    """The numbers of the lines in callouts that hold the user's version."""
    lines = split_lines(text := text.replace("\r\n", "\n"))
    return {text.count("\n", 0, line.start) + 1 for line in lines if line.kind == "conflict"}


def join_lines(lines: Sequence[Line], followers: set[int]) -> list[Line]:
    """Makes each line whose index is in `followers` a part of the line before it."""
    joined: list[Line] = []
    new_index = []
    for index, line in enumerate(lines):
        if index in followers and joined:
            last = joined[-1]
            joined[-1] = replace(last, text=last.text + line.gap + line.text)
            new_index.append(len(joined) - 1)
        else:
            new_index.append(len(joined))
            joined.append(line if line.span is None else replace(line, span=new_index[line.span]))
    return joined


def table_of(lines: Sequence[Line], index: int) -> range:
    """The rows around the row at `index`."""
    first = last = index
    while first and lines[first].gap == "\n" and lines[first - 1].kind == "row":
        first -= 1
    while last + 1 < len(lines) and (lines[last + 1].gap, lines[last + 1].kind) == ("\n", "row"):
        last += 1
    return range(first, last + 1)
