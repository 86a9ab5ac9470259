"""Parses a note's Markdown. Links, anchors, the merge and the site all use this one parse."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cached_property, lru_cache

from vaultgen.obsidian.blocks import Lines, read_blocks, walk
from vaultgen.obsidian.comments import Comment, find_comments
from vaultgen.obsidian.html import closed_elements
from vaultgen.obsidian.properties import FRONT_MATTER
from vaultgen.obsidian.spans import Destination, Span, find_spans, find_tags

_BEFORE_LF = re.compile(r"\r(?=\n)")
_UNCLOSED = "a comment is never closed, so the rest is left out"
_IN_CODE = "what looks like a comment is left out. If it is code, fence it and name its language"


class Parsed:
    """A note's blocks without its properties and comments, and their positions in `source`."""

    def __init__(self, source: str, start: int = 0) -> None:
        self.source, self.start = source, start
        self.comments: list[tuple[int, int]] = []  # Their starts and ends in the source.
        self.warnings: dict[int, str] = {}  # By line, of comments that may hide too much.
        self._cuts: list[tuple[list[int], list[int]]] = []
        returns = (found.span() for found in _BEFORE_LF.finditer(source, start))
        self._read(self._cut(source, [(0, start), *returns]).replace("\r", "\n"))
        # Read again until none is left, so that the very blocks which are shown hold no comment.
        while comments := self._find_comments():
            self._read(self._cut(self.text, map(self._with_its_line, comments)))
        self.comments.sort()

    @property
    def text(self) -> str:
        """The source without properties and comments, and with LF line ends."""
        return self.lines.text

    def spans(self, text: str, *, html: bool = False) -> list[Span]:
        """The inline spans of a block's text, or of a part of it."""
        if html:
            return find_tags(text, self._closed)
        if text not in self._spans:
            self._spans[text] = find_spans(text, self._definitions, self._closed)
        return self._spans[text]

    def omit(self, stretches: Iterable[tuple[int, int]]) -> None:
        """Takes stretches out of `text`. They may overlap, and line numbers stay the source's."""
        cuts, done = [], 0
        for start, end in sorted(stretches):
            if end > done:
                cuts.append((max(start, done), end))
                done = end
        self._read(self._cut(self.text, cuts))

    def in_source(self, position: int) -> int:
        """Where a character of `text` stands in the source."""
        for places, shifts in reversed(self._cuts):
            position += shifts[bisect_right(places, position)]
        return position

    def line_at(self, position: int) -> int:
        """The number, from 1, of the line that holds a position of the source."""
        return bisect_right(self._source_lines.starts, position)

    @cached_property
    def _source_lines(self) -> Lines:
        return Lines(self.source)

    def _read(self, text: str) -> None:
        self.lines, self.blocks = Lines(text), read_blocks(text)
        self._closed = closed_elements(text)
        self._spans: dict[str, list[Span]] = {}
        self._definitions: dict[str, Destination] = {}
        for block in walk(self.blocks) if "]:" in text else ():
            if block.kind == "definition":  # The first of a label counts.
                self._definitions.setdefault(block.marker, Destination(block.info, block.text))

    def _find_comments(self) -> list[Comment]:
        if "%%" not in self.text and "<!--" not in self.text:
            return []
        comments = list(find_comments(self.lines, self.blocks, self.spans))
        for start, end, closed, in_code in comments:
            self.comments.append((self.in_source(start), self.in_source(end - 1) + 1))
            if in_code or not closed:
                self.warnings[self.line_at(self.in_source(start))] = (
                    _IN_CODE if closed else _UNCLOSED
                )
        return comments

    def _with_its_line(self, comment: Comment) -> tuple[int, int]:
        """The range to cut for a comment: whole lines if it fills them, so no list is split."""
        start, end = comment.start, comment.end
        if self.text.startswith("\n", end):
            line = self.text.rfind("\n", 0, start) + 1
            if not self.text[line:start].strip("> \t"):
                return line, end + 1
        return start, end

    def _cut(self, text: str, cuts: Iterable[tuple[int, int]]) -> str:
        kept, places, shifts, done = [], [], [0], 0
        for start, end in cuts:
            kept.append(text[done:start])
            places.append(start - shifts[-1])
            shifts.append(shifts[-1] + end - start)
            done = end
        self._cuts.append((places, shifts))
        return "".join([*kept, text[done:]])


def parse(body: str) -> Parsed:
    """Parses Markdown that has no properties."""
    return Parsed(body)


def parse_note(text: str) -> Parsed:
    """Parses a whole file, which may start with properties."""
    front = FRONT_MATTER.match(text)
    return Parsed(text, front.end() if front else int(text.startswith("\ufeff")))


def recently_parsed(text: str) -> Parsed:
    """`parse_note` with a cache, for notes that are parsed often. Do not change the result."""
    return _remembered(text) if len(text) < _LONGEST_REMEMBERED else parse_note(text)


_LONGEST_REMEMBERED = 50_000
_remembered = lru_cache(maxsize=256)(parse_note)
