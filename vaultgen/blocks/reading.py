"""Finds the blocks, their callouts and the live values in the text of a note."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import NamedTuple

from vaultgen.obsidian import live
from vaultgen.obsidian.blocks import PROSE, Block, walk
from vaultgen.obsidian.live import MARK, VALUE, OutputMark, is_blank, margin
from vaultgen.obsidian.parse import parse_note
from vaultgen.obsidian.spans import Span
from vaultgen.sync.conflicts import is_conflict

NAME = r"[^\W\d][\w-]*"

_NAME = re.compile(NAME)
_HTML_CODE = re.compile(r"<(code|kbd|pre|script|style|svg)\b.*?</\1\s*>", re.S | re.I)
_OPENS_ANOTHER = re.compile(r"```|~~~|\[!")
_LONGEST_GAP = 6  # Lines that may split a callout in two, after which its rest is still found.


class Callout(NamedTuple):
    """The output of a block, as it stands in the note. Lines count from 0."""

    first: int
    end: int
    mark: OutputMark
    generated: frozenset[int]  # Its other lines are blank, or were typed.

    @property
    def is_whole(self) -> bool:
        """Whether every generated line is still there, unchanged."""
        return len(self.generated) == len(self.mark.lines)


class Fence(NamedTuple):
    """A `vaultgen` block."""

    first: int
    end: int
    text: str
    closed: bool
    callout: Callout | None


@dataclass(frozen=True, eq=False)
class Value:
    """Braces, or the span that they became."""

    match: re.Match[str]  # In the note's source.
    line: int
    block_end: int  # The line after the paragraph, list or table that holds it.

    @property
    def expression(self) -> str:
        return live.expression_of(self.match)

    @property
    def root(self) -> str:
        """The name that the expression begins with."""
        return found[0] if (found := _NAME.match(self.expression)) else ""

    @property
    def has_step(self) -> bool:
        """Whether it names a part of its root, as `knn.accuracy` and `knn[0]` do."""
        return bool(self.root) and self.expression[len(self.root) :].startswith((".", "["))

    @property
    def text(self) -> str | None:
        """What the span shows. None for braces."""
        return self.match["text"]


class NoteText:
    """A note's blocks and values. Those in properties, code, math and comments are left out."""

    def __init__(self, source: str) -> None:
        self.source, self.lines = source, live.split_lines(source)
        self.starts = [0, *accumulate(map(len, self.lines))]
        self._parsed = parse_note(source)
        self.callouts = [self._callout(self._line_at(m.start()), m) for _, m in self._find(MARK)]
        # Output, and versions that were set aside, hold nothing live.
        conflicts = (self._lines_of(b) for b in walk(self._parsed.blocks) if is_conflict(b))
        inert = {n for c in self.callouts for n in range(c.first, c.end)}.union(*conflicts)
        self.fences = [fence for fence in self._fences() if fence.first not in inert]
        self.values = [value for value in self._values() if value.line not in inert]
        attached = {fence.callout for fence in self.fences}
        # The callouts whose blocks are gone.
        self.orphans = [callout for callout in self.callouts if callout not in attached]

    def has_live_heading(self) -> bool:
        headings = (block for block in walk(self._parsed.blocks) if block.kind == "heading")
        return any(VALUE.search(heading.text) for heading in headings)

    def table(self, block_id: str) -> list[list[str]] | None:
        """The cells of the table that has this id, row by row."""
        siblings = [self._parsed.blocks, *(block.children for block in walk(self._parsed.blocks))]
        for block, after in (pair for blocks in siblings for pair in pairwise(blocks)):
            if (block.kind, after.kind, after.marker.lower()) == ("table", "id", block_id.lower()):
                return [[cell.text for cell in row.children] for row in block.children]
        return None

    def _fences(self) -> Iterator[Fence]:
        by_line = {callout.first: callout for callout in self.callouts}
        for block in walk(self._parsed.blocks):
            if block.kind == "fence" and block.language == live.LANGUAGE:
                lines = self._lines_of(block)
                below = range(lines.stop, len(self.lines))
                following = next((at for at in below if not is_blank(self.lines[at])), -1)
                yield Fence(
                    lines.start, lines.stop, block.text, block.fenced, by_line.get(following)
                )

    def _values(self) -> Iterator[Value]:
        for group, match in self._find(VALUE):
            yield Value(match, self._line_at(match.start()), self._lines_of(group).stop)

    def _callout(self, first: int, found: re.Match[str]) -> Callout:
        """The quote that starts at this line, with any part that typing has split off."""
        mark, depth = OutputMark.read(found), margin(self.lines[first]).count(">")
        unseen, generated, end = Counter(mark.lines), set(), first
        for at in range(first, len(self.lines)):
            line = self.lines[at]
            quoted = margin(line).count(">") >= max(depth, 1)
            if at > first and MARK.search(line):
                break
            if quoted and unseen[checksum := live.line_sum(line)]:
                unseen[checksum] -= 1
                generated.add(at)
                end = at + 1
            elif at == first or (quoted and at == end):
                end = at + 1
            elif at - end >= _LONGEST_GAP or _OPENS_ANOTHER.search(line):
                break
        return Callout(first, end, mark, frozenset(generated))

    def _find(self, pattern: re.Pattern[str]) -> Iterator[tuple[Block, re.Match[str]]]:
        """Each match in prose, as a match in the source, with the last block that clings to it."""
        note = self._parsed
        for top, after in zip(note.blocks, [*note.blocks[1:], None], strict=False):
            for block in walk([top]):
                if block.kind == "cell" or block.kind not in (*PROSE, "row", "html"):
                    continue  # A row is searched whole, as a filter's bar would part its cells.
                for found in pattern.finditer(block.text):
                    if self._is_literal(block, found.end() - len(found[0].lstrip())):
                        continue
                    position = note.lines.positions(block)
                    start, last = (
                        note.in_source(position(at)) for at in (found.start(), found.end() - 1)
                    )
                    if match := pattern.fullmatch(self.source, start, last + 1):
                        yield after if after and after.kind == "id" else top, match

    def _is_literal(self, block: Block, at: int) -> bool:
        """Whether a position in the block's text lies in code, math, a tag or a link's target."""
        in_html = any(code.start() < at < code.end() for code in _HTML_CODE.finditer(block.text))
        return in_html or _inside(self._parsed.spans(block.text, html=block.kind == "html"), at)

    def _lines_of(self, block: Block) -> range:
        start, end = self._parsed.lines.extent(block)
        end = start + len(self._parsed.text[start:end].rstrip("\n"))
        first, last = (self._line_at(self._parsed.in_source(at)) for at in (start, end - 1))
        return range(first, last + 1)

    def _line_at(self, position: int) -> int:
        return bisect_right(self.starts, position) - 1


def _inside(spans: Sequence[Span], at: int) -> bool:
    for span in spans:
        if span.start < at < span.end:
            in_label = span.kind in ("link", "aside") and span.label.start <= at < span.label.stop
            return _inside(span.children, at) if in_label else True
    return False
