"""How the output of `vaultgen fill` is marked in a note, so that it needs no state.

A block's callout has an empty span at the end of its title, with a checksum of each line. A live
value is a span whose title holds its expression; its checksum is in the span or, for a bare number,
in its block's mark. Whatever no checksum vouches for counts as typed by the user, and is kept.
"""

import hashlib
import html
import re
from base64 import b64encode
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from vaultgen.obsidian.blocks import Block

LANGUAGE = "vaultgen"
RESULT, FAILURE = "example", "failure"  # The types of callout.

MARK = re.compile(r' ?<span data-vaultgen="(?P<key>\w*):(?P<lines>\w*):(?P<values>\w*)"></span>')
VALUE = re.compile(
    r"\{\{(?P<braces>[^{}\r\n]{1,200})\}\}"
    r'|<span class="vaultgen" title="(?P<title>[^"<>\r\n]*)"(?: data-check="(?P<check>\w*)")?>'
    r"(?P<text>(?:(?!</?span|\n[ \t>]*\r?\n).){0,5000})</span>",
    re.S,
)

_SUM_LENGTH = 4
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_MARGIN = re.compile(r"[ \t>]*")
_NUMBER = re.compile(r"-?\d[\d,]*(?:\.\d+)?(?:e[-+]\d+)?%?")
# What Obsidian and formatters change: a callout's fold, the way to a figure, a table's padding.
_INCIDENTAL = re.compile(r"(?<=\w\])[-+](?= )|(?<=\]\()[^()]*/|(?<=-)-+|\s+")


class OutputMark(NamedTuple):
    key: str  # A hash of all that the output was computed from.
    lines: tuple[str, ...]  # The checksum of each line that is not blank.
    values: tuple[str, ...]  # The `number_sum` of each bare number that the note quotes.

    @classmethod
    def read(cls, found: re.Match[str]) -> "OutputMark":
        values = _split(found["values"], 2 * _SUM_LENGTH)
        return cls(found["key"], _split(found["lines"], _SUM_LENGTH), values)

    def __str__(self) -> str:
        parts = self.key, "".join(self.lines), "".join(self.values)
        return f' <span data-vaultgen="{":".join(parts)}"></span>'


def checksum(*texts: str) -> str:
    digest = hashlib.sha256("\0".join(texts).encode(errors="replace")).digest()
    return b64encode(digest, b"xy")[:_SUM_LENGTH].decode()


def _split(text: str, length: int) -> tuple[str, ...]:
    return tuple(text[at : at + length] for at in range(0, len(text), length))


def number_sum(expression: str, number: str) -> str:
    return checksum(expression) + checksum(number)


def line_sum(line: str) -> str:
    """The checksum of a callout's line, whatever list or quote the callout stands in."""
    return checksum(_INCIDENTAL.sub("", MARK.sub("", line[len(margin(line)) :])))


def split_lines(text: str) -> list[str]:
    """The lines with their ends."""
    return _LINE.findall(text)


def margin(line: str) -> str:
    """The indent and quote marks that begin a line."""
    return _MARGIN.match(line)[0]  # type: ignore[index]


def is_blank(line: str) -> bool:
    return not line.strip(" \t>\r\n")


def is_output(block: "Block") -> bool:
    """Whether it is the callout of a `vaultgen` block."""
    return block.kind == "quote" and bool(block.marker and MARK.search(block.children[0].text))


def is_number(text: str) -> bool:
    """Whether a value is a bare number. Its span then leaves the checksum to the block's mark."""
    return bool(_NUMBER.fullmatch(text))


def expression_of(value: re.Match[str]) -> str:
    """The expression in a match of VALUE. In a table its bars may be escaped."""
    written = value["braces"] or html.unescape(value["title"])
    return written.replace("\\|", "|").strip()


def typed_values(source: str) -> dict[int, str]:
    """By position, the text of each span in a note that no checksum vouches for."""
    sums = {each for mark in MARK.finditer(source) for each in OutputMark.read(mark).values}
    expressions = {each[:_SUM_LENGTH] for each in sums}
    numbers = {each[_SUM_LENGTH:] for each in sums}

    def is_ours(value: re.Match[str]) -> bool:
        expression, text = expression_of(value), value["text"]
        if value["check"]:
            return value["check"].startswith(checksum(text))
        if checksum(expression) in expressions:
            return number_sum(expression, text) in sums
        return checksum(text) in numbers  # The expression was edited.

    spans = (value for value in VALUE.finditer(source) if value["text"])
    return {value.start(): value["text"].strip() for value in spans if not is_ours(value)}


def in_braces(text: str) -> str:
    """The text with every value as `{{expression}}`, whether or not it was filled."""
    return VALUE.sub(lambda value: "{{" + expression_of(value) + "}}", text)


def generated_lines(lines: list[str]) -> set[int]:
    """The positions of the lines whose checksum is in the mark above them."""
    found, unseen = set(), Counter[str]()
    for at, line in enumerate(lines):
        if mark := MARK.search(line):
            unseen = Counter(OutputMark.read(mark).lines)
        if unseen and ">" in margin(line) and unseen[own := line_sum(line)]:
            unseen -= Counter([own])
            found.add(at)
    return found


def differ_only_in_output(first: str, second: str) -> bool:
    """Whether two notes are the same but for what `fill` has written into them."""

    def typed(text: str) -> list[str]:
        lines = split_lines(in_braces(text))
        ours = generated_lines(lines)
        kept = [line for at, line in enumerate(lines) if at not in ours and not is_blank(line)]
        return [*map(str.rstrip, kept), *typed_values(text).values()]

    return typed(first) == typed(second)
