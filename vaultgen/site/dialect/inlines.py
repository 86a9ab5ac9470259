"""Turns a text's spans into HTML, which is stashed while Python-Markdown renders the emphasis.

A wikilink becomes the same `a` or `img` as the Markdown link that means the same, so one later step
resolves both.
"""

import re
from collections.abc import Sequence
from copy import deepcopy
from html import escape
from urllib.parse import quote
from xml.etree.ElementTree import Element, SubElement

from markdown.util import ETX, STX, AtomicString

from vaultgen.obsidian.links import split_wikilink
from vaultgen.obsidian.parse import Parsed
from vaultgen.obsidian.spans import INLINE_MATH, Span

_MATH = re.compile(f"({INLINE_MATH})")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_EMPHASIS = re.compile(r"[*_]|==|~~")
# White space around the placeholder of a line break keeps emphasis from reading it as a letter.
_BREAK = f"\n{STX}{ETX}\n"
_STASHED = re.compile(rf"{STX}(html)?(\d+){ETX}|\n?{STX}{ETX}\n?")


def wikilink_href(target: str, subpath: str = "") -> str:
    return quote(target) + (f"#{quote(subpath)}" if subpath else "")


def wikilink_text(target: str, subpath: str) -> str:
    """What a link without a label shows."""
    return " › ".join(part for part in (target, *subpath.split("#")) if part)


class Inlines:
    """Renders the spans of one note, and numbers its footnotes in the order of their use."""

    def __init__(self, note: Parsed) -> None:
        self.note = note
        self.footnotes: list[tuple[str, Element]] = []  # As they are defined, with their labels.
        self.numbered: list[Element] = []  # In the order of their numbers.
        self._numbers: dict[Element, int] = {}
        self._html_parts: list[str] = []

    def copy(self) -> "Inlines":
        """A copy for an excerpt to use up. Nothing may have been rendered yet."""
        other = Inlines(self.note)
        other.footnotes, other._html_parts = deepcopy(self.footnotes), self._html_parts.copy()
        return other

    def stash(self, html: str) -> AtomicString:
        """Keeps finished HTML from Python-Markdown, and gives a placeholder for it."""
        self._html_parts.append(html)
        return AtomicString(f"{STX}html{len(self._html_parts) - 1}{ETX}")

    def unstash(self, html: str) -> str:
        """Replaces each placeholder with its HTML."""

        def restored(mark: re.Match[str]) -> str:
            if mark[1]:
                return self._html_parts[int(mark[2])]
            return f"&#{mark[2]};" if mark[2] else "<br>"  # A number is Python-Markdown's own.

        return _STASHED.sub(restored, html)

    def render(self, text: str, *, in_cell: bool = False) -> str:
        """The text with its spans stashed. If it has no emphasis, Python-Markdown will skip it."""
        rest, spans = text, self.note.spans(text)
        if spans or "\n" in text:
            rest = self._text(text, slice(0, len(text)), spans, in_cell=in_cell)
        return rest if _EMPHASIS.search(rest) else AtomicString(rest)

    def raw(self, html: str) -> AtomicString:
        """An HTML block, with the angle brackets that are no tags kept as text."""
        parts, done = [], 0
        for tag in self.note.spans(html, html=True):
            parts += [html[done : tag.start].replace("<", "&lt;"), html[tag.start : tag.end]]
            done = tag.end
        return self.stash("".join(parts) + html[done:].replace("<", "&lt;"))

    def _text(
        self, text: str, part: slice, spans: Sequence[Span], *, in_cell: bool, linked: bool = False
    ) -> str:
        pieces, done, after_display = [], part.start, False
        for span in (*spans, Span("escape", part.stop, part.stop)):
            plain = text[done : span.start]
            plain = plain.removeprefix("\n") if after_display else plain
            after_display, done = span.kind == "display", span.end
            plain = plain.removesuffix("\n") if after_display else plain
            pieces.append(plain.replace("\n", _BREAK))
            if span.kind == "link":
                label = self._text(text, span.label, span.children, in_cell=in_cell, linked=True)
                pieces += [self.stash(_start("a", "href", span)), label, self.stash("</a>")]
            elif linked and span.kind in ("autolink", "hashtag"):
                pieces.append(self.stash(escape(text[span.start : span.end].strip("<>"))))
            elif span.end > span.start:
                pieces.append(self.stash(self._html(text, span, in_cell=in_cell)))
        return "".join(pieces)

    def _html(self, text: str, span: Span, *, in_cell: bool) -> str:
        written = text[span.start : span.end]
        match span.kind:
            case "escape":
                return "<br>" if written[1] == "\n" else f"&#{ord(written[1])};"
            case "code":
                code = written.strip("`").replace("\n", " ")
                code = code[1:-1] if code[0] == code[-1] == " " and code.strip() else code
                # There the backslash only kept the bar from ending the cell. In math it is TeX's.
                code = code.replace("\\|", "|") if in_cell else code
                return f"<code>{escape(code)}</code>"
            case "math":
                return _math(written[1:-1], "math")
            case "display":
                return _math(written[2:-2], "math display")
            case "wikilink":
                return _wikilink(written)
            case "image":
                return _start("img", "src", span)[:-1] + _alt(text[span.label]) + ">"
            case "autolink":
                shown = written.strip("<>")
                scheme = "" if ":" in shown.split("/")[0].split(".")[0] else "http://"
                scheme = "mailto:" if scheme and not shown.lower().startswith("www.") else scheme
                return f'<a href="{scheme}{escape(shown)}">{escape(shown)}</a>'
            case "hashtag":
                return f'<a data-tag="{escape(written[1:])}">{escape(written)}</a>'
            case "inline_footnote":
                footnote = Element("li")
                SubElement(footnote, "p").text = text[span.label]
                return self._cite(footnote)
            case "footnote_ref":
                label = written[2:-1].lower()
                note = next((note for name, note in self.footnotes if name == label), None)
                return escape(written) if note is None else self._cite(note)
        return written

    def number(self, footnote: Element) -> int:
        if footnote not in self._numbers:
            self.numbered.append(footnote)
            self._numbers[footnote] = len(self.numbered)
        return self._numbers[footnote]

    def _cite(self, footnote: Element) -> str:
        number = self.number(footnote)
        first = "" if footnote.get("class") else f' id="ref_{number}"'
        footnote.set("class", "cited")
        return f'<sup{first}><a data-jump="fn_{number}">{number}</a></sup>'


def _start(tag: str, attribute: str, link: Span) -> str:
    url, title = link.destination
    return f'<{tag} {attribute}="{escape(url)}"' + (f' title="{escape(title)}">' if title else ">")


def _alt(label: str) -> str:
    return f' alt="{_plain(label)}"'


def _plain(text: str) -> str:
    return escape(_ESCAPE.sub(r"\1", text))


def _math(tex: str, classes: str) -> str:
    tex = tex.strip("\n")
    return f'<span class="{classes}">{escape(tex)}</span>'


def _wikilink(written: str) -> str:
    target, subpath, label = split_wikilink(written.lstrip("!")[2:-2])
    href = wikilink_href(target, subpath)
    if written[0] == "!":
        return f'<img src="{href}"{_alt(label or "")}>'
    parts = _MATH.split(label or wikilink_text(target, subpath))  # Odd parts are math.
    shown = (_math(part[1:-1], "math") if at % 2 else _plain(part) for at, part in enumerate(parts))
    return f'<a href="{href}">{"".join(shown)}</a>'
