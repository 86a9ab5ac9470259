"""The places inside a note that a link can name."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import lru_cache

from vaultgen.obsidian.blocks import PROSE, split_id, walk
from vaultgen.obsidian.html import attributes
from vaultgen.obsidian.live import VALUE
from vaultgen.obsidian.parse import Parsed, parse_note
from vaultgen.obsidian.text import fold

_PUNCTUATION = re.compile(r"""[!"#$%&()*+,.:;<=>?@^`{|}~/\[\]\\\s]+""")
_BETWEEN_WORDS = re.compile(r"[\W_]+")


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    text: str
    line: int


@dataclass(frozen=True, slots=True)
class Anchors:
    """A note's headings, block ids and HTML ids."""

    headings: tuple[Heading, ...]
    blocks: Mapping[str, int]  # lower-case id, without the caret -> line
    names: frozenset[str]  # the `id` and `name` attributes in the note's HTML

    def has(self, subpath: str) -> bool:
        """Whether the note has the heading or block that follows a link's `#`."""
        if subpath.startswith("^"):
            return subpath[1:].lower() in self.blocks
        return subpath in self.names or find_heading(self.headings, subpath) is not None

    def live_heading(self, subpath: str) -> Heading | None:
        """The heading that a link would name, if the heading's live values were other text.

        Obsidian compares a link with the heading's source, in which the spans count too.
        """
        parts = [] if subpath.startswith("^") else subpath.split("#")
        missing = [_key(part) for part in parts if find_heading(self.headings, part) is None]
        for heading in self.headings:
            around = VALUE.sub(lambda value: "\0" if value["title"] else value[0], heading.text)
            pattern = "*".join(map(_key, around.split("\0")))
            if "*" in pattern and any(fnmatchcase(part, pattern) for part in missing):
                return heading
        return None


def find_anchors(text: str) -> Anchors:
    """The anchors of a whole note, which may start with properties."""
    return anchors_of(parse_note(text))


def anchors_of(note: Parsed) -> Anchors:
    headings, blocks, names = [], dict[str, int](), set()
    for block in walk(note.blocks):
        text, id_ = ("", block.marker) if block.kind == "id" else split_id(block)
        if id_ or block.kind == "heading":
            first, last = (note.line_at(note.in_source(at)) for at in note.lines.extent(block))
            if id_:
                blocks[id_.lower()] = last
            if block.kind == "heading":
                headings.append(Heading(len(block.marker), text, first))
        if "<" in text and (block.kind == "html" or block.kind in PROSE):
            for span in note.spans(text, html=block.kind == "html"):
                given = attributes(text[span.start : span.end]) if span.kind == "html" else {}
                names |= {given[key] for key in ("id", "name") if key in given}
    return Anchors(tuple(headings), blocks, frozenset(names))


def find_heading(headings: Sequence[Heading], subpath: str) -> int | None:
    """The index of the heading that `Heading#Subheading`, or `a-heading` as on the web, names."""
    wanted = [_key(part) for part in subpath.split("#") if part.strip()]
    depth = 0
    for index, heading in enumerate(headings):
        if wanted and heading.level > depth and _key(heading.text) == wanted[0]:
            depth, wanted = heading.level, wanted[1:]
            if not wanted:
                return index
    hyphenated = (_BETWEEN_WORDS.sub("-", fold(heading.text)).strip("-") for heading in headings)
    return next((index for index, name in enumerate(hyphenated) if name == subpath), None)


@lru_cache(maxsize=4096)
def _key(text: str) -> str:
    """A heading without case and punctuation, which Obsidian ignores when it matches one."""
    return _PUNCTUATION.sub(" ", fold(text)).strip()
