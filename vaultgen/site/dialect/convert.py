"""One note's Markdown to safe HTML, in which links still name files of the vault."""

import re
import string
from dataclasses import dataclass
from html import unescape
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.util import ETX, STX, AtomicString

from vaultgen.obsidian.links import find_heading
from vaultgen.site.dialect.blocks import parse_blocks
from vaultgen.site.dialect.comments import strip_comments
from vaultgen.site.dialect.elements import HEADINGS, ElementBuilder, block_anchor
from vaultgen.site.dialect.finish import attach_captions, excerpt, number_footnotes
from vaultgen.site.dialect.inlines import Footnotes, Literals, Tags
from vaultgen.site.dialect.sanitize import sanitize
from vaultgen.site.urls import Names, slug

_MARKUP = re.compile(r"[\\`$\[<&*_=~#%@\n]|://|www\.")
_ESCAPED = re.compile(rf"{STX}(\d+){ETX}")  # how the inline patterns set a character aside
_ID = re.compile(r'<[^<>]* (?:id|name)="([^"]*)"')
_TAG = re.compile(r'<a data-tag="([^"]*)"')


@dataclass(frozen=True, slots=True)
class Heading:
    level: int
    text: str  # as written
    anchor: str


@dataclass(frozen=True, slots=True)
class Document:
    html: str
    headings: tuple[Heading, ...]

    @property
    def tags(self) -> list[str]:
        return [unescape(tag) for tag in _TAG.findall(self.html)]

    def anchor(self, subpath: str) -> str | None:
        """The id of the element that a link's `#subpath` means."""
        index = find_heading([(heading.level, heading.text) for heading in self.headings], subpath)
        if index is not None and not subpath.startswith("^"):
            return self.headings[index].anchor
        wanted = block_anchor(subpath[1:]) if subpath.startswith("^") else subpath
        return wanted if wanted in _ID.findall(self.html) else None


class Converter:
    """Python-Markdown with Obsidian's blocks and inline syntax. Reusable, but not thread-safe."""

    def __init__(self) -> None:
        self._md = md = Markdown(
            extensions=["nl2br", "pymdownx.mark", "pymdownx.tilde", "pymdownx.magiclink"],
            extension_configs={"pymdownx.tilde": {"subscript": False}},
        )
        md.ESCAPED_CHARS = list(string.punctuation)
        for replaced in ("backtick", "linebreak"):
            md.inlinePatterns.deregister(replaced)
        md.inlinePatterns.register(Literals(), "literals", 200)
        md.inlinePatterns.register(Footnotes(), "footnotes", 122)
        md.inlinePatterns.register(Tags(), "tags", 75)

    def convert(self, text: str, only: str | None = None) -> Document:
        """The whole text, or `only` the section or block with that anchor."""
        md = self._md.reset()
        text = strip_comments(text.replace(STX, "").replace(ETX, ""))
        root, builder = Element("div"), ElementBuilder(md)
        builder.build(root, parse_blocks(text).children)
        headings = _name_headings(root)
        if only:
            root[:] = excerpt(root, only)
        self._parse_inlines([root, *builder.footnotes.values()])
        number_footnotes(root, builder.footnotes)
        builder.highlight_code(root)
        if "![" in text:
            attach_captions(root)
        root.tag = None  # type: ignore[assignment]  # serialises the children alone
        html = md.serializer(root)
        for step in md.postprocessors:
            html = step.run(html)
        html = _ESCAPED.sub(lambda code: f"&#{code[1]};", html)
        return Document(sanitize(html), headings)

    def _parse_inlines(self, trees: list[Element]) -> None:
        forest = Element("div")
        forest.extend(trees)
        for element in forest.iter():
            # Most cells and headings hold no markup and need not meet every pattern.
            if element.text and not _MARKUP.search(element.text):
                element.text = AtomicString(element.text)
        self._md.treeprocessors["inline"].run(forest)


def _name_headings(root: Element) -> tuple[Heading, ...]:
    names, headings = Names(), []
    for element in root.iter():
        if element.tag in HEADINGS:
            text = element.text or ""
            element.set("id", anchor := names.claim(slug(text)))
            headings.append(Heading(int(element.tag[1]), text, anchor))
    return tuple(headings)
