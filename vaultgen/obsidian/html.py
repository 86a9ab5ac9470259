"""Tells a note's HTML from words in angle brackets, such as `List<int>` or `<path>`."""

import re
from collections.abc import Collection
from html import unescape

_VALUE = r""""[^"]*"|'[^']*'|[^\s"'<>`]+"""
TAG = rf"</?(?P<element>[a-zA-Z][a-zA-Z0-9-]*+)(?:\s++[\w:.-]++(?:\s*=\s*(?:{_VALUE}))?)*+\s*/?>"

_BLOCKS = {
    "article", "aside", "blockquote", "caption", "center", "col", "colgroup", "dd", "details",
    "div", "dl", "dt", "figcaption", "figure", "footer", "h1", "h2", "h3", "h4", "h5", "h6",
    "header", "hgroup", "hr", "li", "nav", "ol", "p", "pre", "section", "summary", "table",
    "tbody", "td", "tfoot", "th", "thead", "tr", "ul",
}  # fmt: skip
# What the site shows as it is written.
ELEMENTS = _BLOCKS | {
    "a", "abbr", "acronym", "audio", "b", "bdi", "bdo", "big", "br", "cite", "code", "data", "del",
    "dfn", "em", "font", "i", "img", "input", "ins", "kbd", "mark", "progress", "q", "rp", "rt",
    "rtc", "ruby", "s", "samp", "small", "source", "span", "strike", "strong", "sub", "sup",
    "time", "tt", "u", "var", "video", "wbr",
}  # fmt: skip
NON_TEXT_ELEMENTS = ("iframe", "script", "style", "svg")

_NEED_NO_END = {"br", "dd", "dt", "hr", "li", "p", "td", "th", "tr", "wbr"}
_TAG = re.compile(TAG)
_PLAIN = re.compile(r"</?[\w-]+(?:\s+(?:checked|controls|hidden|loop|open))*\s*/?>", re.I)
_START = re.compile(r"</?([a-zA-Z][a-zA-Z0-9]*)(?:\s|/?>|$)")
_END_TAG = re.compile(r"</([a-zA-Z][a-zA-Z0-9-]*)\s*>")
_ATTRIBUTE = re.compile(rf"([\w:.-]+)\s*=\s*({_VALUE})")


def closed_elements(text: str) -> set[str]:
    """The names of the elements that have an end tag in the text."""
    return {name.lower() for name in _END_TAG.findall(text)}


def is_markup(tag: re.Match[str], in_note: Collection[str], in_block: Collection[str]) -> bool:
    """Whether a match of TAG is HTML, and not a word in angle brackets.

    `in_note` and `in_block` name the elements that have an end tag there.
    """
    name, valued = tag["element"].lower(), "=" in tag[0]
    if not (valued or _PLAIN.fullmatch(tag[0])):
        return False  # As in `a <b and c> d`.
    if name in ELEMENTS:
        return valued or name in _NEED_NO_END or name in in_note
    # A browser would take all that follows an unended `<title>` or `<style>` for its content.
    return name in in_block or (valued and tag[0].endswith("/>") and name not in NON_TEXT_ELEMENTS)


def block_closer(line: str, *, interrupts: bool) -> str | None:
    """What ends the HTML block that `line` starts: "" for a blank line, None if it starts none."""
    start = _START.match(line)
    name = start[1].lower() if start else ""
    if name in ("pre", *NON_TEXT_ELEMENTS) and line[1] != "/":
        return f"</{name}>"
    alone = name in ELEMENTS and not interrupts and _TAG.fullmatch(line)
    return "" if name in _BLOCKS or alone else None


def attributes(tag: str) -> dict[str, str]:
    found = reversed(_ATTRIBUTE.findall(tag))  # The first of a name counts.
    return {name.lower(): unescape(value.strip("\"'")) for name, value in found}
