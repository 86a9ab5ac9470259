"""Finds the inline spans of a block's text: code, math, links, tags and HTML, but not emphasis."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Literal, NamedTuple

from markdown_it.common.utils import normalizeReference
from markdown_it.helpers import parseLinkDestination, parseLinkTitle

from vaultgen.obsidian.html import TAG, closed_elements, is_markup

Kind = Literal[
    "escape", "code", "math", "display", "wikilink", "autolink", "html", "hashtag", "footnote_ref",
    "link", "image", "inline_footnote",  # These have a label, with spans of its own.
]  # fmt: skip

CODE_SPAN = r"(?P<ticks>`++)(?:[^`]++|(?!(?P=ticks)(?!`))`++)++(?P=ticks)"
# A backtick is TeX's inside braces, as in \text{``on''}, and after a letter, as a prime.
_INLINE_TEX = r"\{(?:[^{}$\\]|\\.)*+|[^$\\`{]++|\\.|(?<=[A-Za-z])`++"
# No space inside either dollar and no digit after the last, so `$5 and $10` is text.
INLINE_MATH = rf"\$(?![\s$])(?:{_INLINE_TEX})++(?<!\s)\$(?!\d)"
WIKILINK = r"\[\[(?P<wiki>(?:[^\[\]\n]|\](?!\])|\[(?!\[))+?)\]\]"
HASHTAG = r"(?![\d/]+(?![\w/-]))(?:[\w/-]|[^\x00-\x7f\s\u2000-\u206f\u3000-\u303f\uff00-\uff20])+"
UNBROKEN = f"{CODE_SPAN}|{INLINE_MATH}|{WIKILINK}"

_DOMAIN = r"[\w-]+(?:\.[\w-]+)+"
_SPAN = re.compile(
    r"(?=[\\`$\[\]!^<#@:.])(?:"
    r"(?P<escape>\\[!-/:-@\[-`{-~\n])"
    rf"|(?P<code>{CODE_SPAN})|`+"
    r"|(?P<display>\$\$(?:[^$\\]++|\\.|\$(?!\$))++\$\$(?!`))"
    rf"|(?P<math>{INLINE_MATH})"
    rf"|(?P<wikilink>!?{WIKILINK})"
    r"|(?P<footnote_ref>\[\^[^\[\]\s]+\])"
    r"|(?P<open>[!^]?\[)|(?P<close>\])"
    rf"|(?P<autolink><(?:[a-zA-Z][a-zA-Z0-9+.-]{{1,31}}:(?!:)[^\s<>]+|[\w.+-]+@{_DOMAIN})>)"
    rf"|(?P<html>{TAG})"
    rf"|(?P<hashtag>#(?<![^\s*=~]#){HASHTAG})"
    # A bare address is found by its middle, since looking at every letter would be slow.
    r"""|(?P<bare>(?:://|(?<=\bwww)\.)\w(?:[^\s<>`\[\]()"]++|\([^\s<>`()]*+\))*+"""
    rf"|@{_DOMAIN}))",
    re.S,
)
_ADDRESS_START = re.compile(r"(?:(?:https?|ftps?):|www\.|[^\W_][\w.+-]*@)\Z", re.I)
_TAG = re.compile(TAG)
_SPACE = re.compile(r"\s*")
_REFERENCE = re.compile(r"\[((?:[^\[\]\\]|\\.){0,999})\]", re.S)
_OPENERS: dict[str, Kind] = {"[": "link", "![": "image", "^[": "inline_footnote"}
_MAX_OPEN = 30


class Destination(NamedTuple):
    url: str
    title: str = ""


class Span(NamedTuple):
    kind: Kind
    start: int
    end: int
    label: slice = slice(0)
    children: Sequence["Span"] = ()
    destination: Destination = Destination("")


def find_spans(
    text: str, definitions: Mapping[str, Destination], closed: Collection[str]
) -> list[Span]:
    """The spans of a text. Of two that overlap, the first wins.

    `definitions` are the note's link definitions, and `closed` its elements that have an end tag.
    """
    spans: list[Span] = []
    opened: list[tuple[re.Match[str], int]] = []  # Brackets, and how many spans precede each.
    closed_here = closed_elements(text) if closed else ()
    at = 0
    while found := _SPAN.search(text, at):
        kind, (start, at) = found.lastgroup, found.span()
        if kind == "open":
            opened = [*opened[-_MAX_OPEN:], (found, len(spans))]
        elif kind == "close":
            opener, before = opened.pop() if opened else (None, 0)
            if opener and (span := _bracketed(opener, start, spans[before:], definitions)):
                spans[before:], at = [span], span.end
                opened = [each for each in opened if span.kind != "link" or each[0][0] != "["]
        elif kind == "bare":
            free = max(start - 64, spans[-1].end if spans else 0)
            if head := _ADDRESS_START.search(text, free, start + 1):
                at = start + len(found[0].rstrip(".,:;!?*_~='"))
                spans.append(Span("autolink", head.start(), at))
            else:
                at = start + 1
        elif kind == "html" and not is_markup(found, closed, closed_here):
            at = start + 1
        elif kind:
            spans.append(Span(kind, start, at))  # type: ignore[arg-type]
    return spans


def find_tags(html: str, closed: Collection[str]) -> list[Span]:
    """The spans of an HTML block, in which Markdown does not apply."""
    closed_here = closed_elements(html)
    tags = (tag for tag in _TAG.finditer(html) if is_markup(tag, closed, closed_here))
    return [Span("html", *tag.span()) for tag in tags]


def _bracketed(
    opener: re.Match[str], close: int, inside: list[Span], definitions: Mapping[str, Destination]
) -> Span | None:
    """The link, image or inline footnote that a pair of brackets makes, if any."""
    text, kind, label = opener.string, _OPENERS[opener[0]], slice(opener.end(), close)
    start, after = opener.start(), close + 1
    found = _inline_destination(text, after)
    if kind == "inline_footnote":
        if not found:
            return Span(kind, start, after, label, inside) if text[label] else None
        kind, start = "link", start + 1
    if not found and definitions:
        named = _REFERENCE.match(text, after)
        name = (named and named[1]) or text[label][:1000]
        if destination := definitions.get(normalizeReference(name)):
            found = destination, named.end() if named else after
    return found and Span(kind, start, found[1], label, inside, found[0])


def _inline_destination(text: str, at: int) -> tuple[Destination, int] | None:
    def past_space(at: int) -> int:
        return _SPACE.match(text, at).end()  # type: ignore[union-attr]

    if not text.startswith("(", at):
        return None
    at = past_space(at + 1)
    url, title = parseLinkDestination(text, at, len(text)), ""
    if url.ok:
        at = past_space(url.pos)
        if at > url.pos and (titled := parseLinkTitle(text, at, len(text))).ok:
            title, at = titled.str, past_space(titled.pos)
    return (Destination(url.str, title), at + 1) if text.startswith(")", at) else None
