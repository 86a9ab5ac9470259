"""Obsidian's inline syntax: math, wikilinks, embeds, tags and footnotes.

A wikilink becomes the same `a` or `img` as the Markdown link that means the same, so one later
step resolves both.
"""

import re
from urllib.parse import quote
from xml.etree.ElementTree import Element

from markdown.inlinepatterns import InlineProcessor
from markdown.util import AMP_SUBSTITUTE, AtomicString, code_escape

from vaultgen.obsidian.links import WIKILINK, split_wikilink
from vaultgen.obsidian.regions import CODE_SPAN, INLINE_MATH

Found = tuple[Element | str | None, int | None, int | None]

TAG = r"(?![\d/]+(?![\w/-]))(?:[\w/-]|[^\x00-\x7f\s\u2000-\u206f\u3000-\u303f\uff00-\uff20])+"

_MATH = re.compile(f"({INLINE_MATH})")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])")
_MATH_COMMENT = re.compile(r"(?<!\\)%%(?:.*?%%|[^\n]*)", re.S)


def wikilink_href(target: str, subpath: str = "") -> str:
    return quote(target) + (f"#{quote(subpath)}" if subpath else "")


def wikilink_text(target: str, subpath: str) -> str:
    """What a link without a label shows."""
    return " › ".join(part for part in (target, *subpath.split("#")) if part)


class Literals(InlineProcessor):
    """Code, math and wikilinks. They exclude each other, so whichever starts first wins."""

    def __init__(self) -> None:
        super().__init__(
            r"(?=[\\`$\[\]!%<h\n])(?:"
            rf"(?P<code>{CODE_SPAN})"
            r"|\n?\$\$(?P<display>(?:[^$\\]++|\\.|\$(?!\$))++)\$\$\n?"
            rf"|(?P<math>{INLINE_MATH})"
            rf"|!?{WIKILINK}"
            r"|(?P<comment>%%.*?%%)|(?P<ampersand>\\&)|(?P<break>\\\n)"
            # Stepped over, since a dollar or a tick in them starts nothing:
            r"|\\.|`+|\]\([^\s()]*\)|https?://[^\s<>`\]]+"
            r"""|<[a-zA-Z][\w-]*(?:\s+[\w-]+(?:="[^"]*"|='[^']*')?)+\s*/?>)"""
        )

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        node: Element | str | None = None
        match m.lastgroup:
            case "code":
                node = Element("code")
                code = m["code"].strip("`").replace("\n", " ")
                padded = code[0] == code[-1] == " " and code.strip()
                node.text = AtomicString(code_escape(code[1:-1] if padded else code))
            case "display":
                node = _math(m["display"], "math display")
            case "math":
                node = _math(m["math"][1:-1], "math")
            case "wiki":
                node = _wikilink(m["wiki"], embed=m[0][0] == "!")
            case "comment":
                node = ""
            case "ampersand":
                node = AMP_SUBSTITUTE + "amp;"
            case "break":
                node = Element("br")
        return node, m.start(), m.end()


class Tags(InlineProcessor):
    ANCESTOR_EXCLUDES = ("a",)

    def __init__(self) -> None:
        super().__init__(rf"#(?<![^\s*=~]#)({TAG})")

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        link = Element("a", {"data-tag": m[1]})
        link.text = AtomicString(m[0])
        return link, m.start(), m.end()


class Footnotes(InlineProcessor):
    """Marks `[^label]` and `^[text]`; they are numbered once the whole note is read."""

    def __init__(self) -> None:
        super().__init__(r"\[\^([^\]\s]+)\]|\^\[((?:[^\[\]]|\[[^\[\]]*\])++)\]")

    def handleMatch(self, m: re.Match[str], data: str) -> Found:  # type: ignore[override]
        mark = Element("sup", {"footnote": m[1] or ""})
        mark.text = m[2]
        return mark, m.start(), m.end()


def _math(tex: str, classes: str) -> Element:
    span = Element("span", {"class": classes})
    span.text = AtomicString(code_escape(_MATH_COMMENT.sub("", tex).strip("\n")))
    return span


def _wikilink(inner: str, *, embed: bool) -> Element:
    target, subpath, label = split_wikilink(inner)
    href = wikilink_href(target, subpath)
    if embed:
        return Element("img", {"src": href, "alt": _ESCAPE.sub(r"\1", label or "")})
    link = Element("a", {"href": href})
    # Odd parts are math.
    parts = _MATH.split(label or wikilink_text(target, subpath))
    texts = [AtomicString(_ESCAPE.sub(r"\1", text)) for text in parts[::2]]
    link.text = texts[0]
    for tex, text in zip(parts[1::2], texts[1:], strict=True):
        link.append(_math(tex[1:-1], "math"))
        link[-1].tail = text
    return link
