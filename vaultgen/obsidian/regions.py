"""Finds the code, math and comments of a note: the places where Markdown does not apply."""

import re
from typing import Literal, NamedTuple

Kind = Literal["code", "math", "comment"]

# A line break inside a paragraph: no blank line, list item, heading, row or fence follows it.
_SOFT_BREAK = r"\n(?![ \t>]*(?:\r?\n|[-*+] |\d+[.)] |#+ |\||```|~~~))"
CODE_SPAN = rf"(?P<ticks>`+)(?!`)(?:[^`\n]++|{_SOFT_BREAK}|(?!(?P=ticks)(?!`))`++)++(?P=ticks)"
# No space inside either dollar and no digit after the last, so `$5 and $10` is text.
INLINE_MATH = rf"\$(?![\s$])(?:[^$\\\n%`]++|\\.|%(?!%)|{_SOFT_BREAK})++(?<!\s)\$(?!\d)"
DISPLAY_MATH = r"\$\$(?:[^$\\\n%`]++|\\.?|%(?!%)|\$(?!\$)|\n(?![ \t>]*\r?\n))++\$\$"

_OPENER = re.compile(
    r"\\[^\n]|\[\[[^\[\]\n%`]+\]\]|``*|~~~+|\$\$?|%%|<!--|\n[ \t]*\r?\n(?= {4}|\t)"
)
_CONTAINERS = re.compile(r"(?:[ \t>]|[-*+][ \t]|\d+[.)][ \t])*")
_CODE_SPAN = re.compile(CODE_SPAN)
_MATH = re.compile(f"{DISPLAY_MATH}|{INLINE_MATH}")
_MATH_BLOCK = re.compile(r"\$\$(?:[^$\\`]++|\\.|\$(?!\$)|`(?!``))++\$\$", re.S)
_INDENTED = re.compile(r"(?:(?: {4}|\t).*\n?|[ \t]*\r?\n)+")
_LIST_ITEM = re.compile(r" {0,3}(?:[-*+]|\d+[.)]|\[\^[^\]]+\]:)\s")
_COMMENT_STOP = re.compile(r"`%%\w+`|%%|```+|~~~+")


class Region(NamedTuple):
    kind: Kind
    start: int
    end: int


def find_regions(text: str, start: int = 0) -> list[Region]:
    """The regions from `start` on, in order. A `%%` that is never closed hides the rest."""
    regions = []
    while opener := _OPENER.search(text, start):
        region = _region_at(text, opener)
        if region:
            regions.append(region)
        start = region.end if region else opener.end()
    return regions


def mask(text: str, start: int = 0) -> str:
    """The text with every region overwritten by NULs, so that positions stay the same."""
    parts, done = [], 0
    for region in find_regions(text, start):
        parts += [text[done : region.start], "\0" * (region.end - region.start)]
        done = region.end
    return "".join([*parts, text[done:]])


def _region_at(text: str, opener: re.Match[str]) -> Region | None:
    token, start = opener[0], opener.start()
    if token[0] == "$":
        block = token == "$$" and _line_prefix(text, start) is not None
        math = (_MATH_BLOCK if block else _MATH).match(text, start)
        return math and Region("math", start, math.end())
    if token[0] in "`~":
        if fence := _fence(text, opener):
            return Region("code", start, fence[0])
        span = _CODE_SPAN.match(text, start)
        return span and Region("code", start, span.end())
    if token == "%%":
        return Region("comment", start, _comment_end(text, opener.end()))
    if token == "<!--":
        end = text.find("-->", start + 2)
        if end >= 0:
            return Region("comment", start, end + 3)
        return None if _line_prefix(text, start) is None else Region("comment", start, len(text))
    if token[0] == "\n" and not _in_list(text, start):
        code = _INDENTED.match(text, opener.end())
        return code and Region("code", code.start(), code.start() + len(code[0].rstrip()))
    return None


def _line_prefix(text: str, position: int) -> str | None:
    """The quote marks, bullets and indent before `position`; None if anything else is there."""
    prefix = _CONTAINERS.fullmatch(text, text.rfind("\n", 0, position) + 1, position)
    return prefix[0] if prefix else None


def _fence(text: str, opener: re.Match[str]) -> tuple[int, bool] | None:
    """Where the fenced code that starts here ends, and whether a closing fence ends it."""
    marks = opener[0]
    prefix = _line_prefix(text, opener.start()) if len(marks) >= 3 else None
    if prefix is None:
        return None
    line_end = text.find("\n", opener.end())
    if line_end < 0:
        line_end = len(text)
    if marks[0] == "`" and "`" in text[opener.end() : line_end]:
        return None
    quotes = rf"(?:[ \t]*>){{{prefix.count('>')}}}"
    indent = len(prefix.rpartition(">")[2].expandtabs(4)) + 3
    closing = rf"\n{quotes}(?: {{0,{indent}}}|\t{{0,{indent // 4}}} {{0,3}})"
    stop = rf"({closing}{marks}{marks[0]}*)[ \t]*(?=\r?\n|\Z|%%)|(?=\n(?!{quotes}))"
    end = re.compile(stop).search(text, line_end)
    if end is None:
        return len(text), False
    return (end.end(1), True) if end[1] else (end.start(), False)


def _comment_end(text: str, position: int) -> int:
    """Code inside a comment may hold `%%time`, which must not end the comment early."""
    while stop := _COMMENT_STOP.search(text, position):
        if stop[0] == "%%":
            return stop.end()
        fence = _fence(text, stop) if "%" not in stop[0] else None
        position = fence[0] if fence and fence[1] else stop.end()
    return len(text)


def _in_list(text: str, end: int) -> bool:
    """Whether an indented line after `end` continues a list item, and so is not code."""
    while end > 0:
        start = max(text.rfind("\n\n", 0, end), text.rfind("\n\r\n", 0, end), 0)
        lines = text[start:end].strip("\r\n").splitlines()
        if any(_LIST_ITEM.match(line) for line in lines):
            return True
        if lines and not lines[0].startswith((" ", "\t")):
            return False
        end = start
    return False
