"""One note's Markdown to safe HTML, in which links still name files of the vault."""

import re
from dataclasses import dataclass
from functools import cache, cached_property
from html import unescape
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.inlinepatterns import SimpleTagInlineProcessor
from markdown.util import ETX, STX, AtomicString

from vaultgen.obsidian.anchors import Heading, find_heading
from vaultgen.obsidian.parse import Parsed, parse
from vaultgen.site.dialect.code import highlight
from vaultgen.site.dialect.elements import ElementBuilder, block_anchor
from vaultgen.site.dialect.inlines import Inlines
from vaultgen.site.dialect.sanitize import sanitize
from vaultgen.site.dialect.tree import RIGHT_TO_LEFT, attach_captions, excerpt, free_directions
from vaultgen.site.urls import UniqueNames, slug

_ID = re.compile(r'<[^<>]* (?:id|name)="([^"]*)"')
_SPAN = re.compile(r'<span class="vaultgen".*?</span>')
_TAG = re.compile(r'<a data-tag="([^"]*)"')
_BEFORE_BOLD = 65  # A priority among Python-Markdown's inline patterns.
# The shared parse has read all of these before Python-Markdown sees the text.
_ALREADY_READ = (
    "autolink", "automail", "backtick", "entity", "escape", "html", "image_link", "image_reference",
    "linebreak", "link", "reference", "short_image_ref", "short_reference",
)  # fmt: skip


@dataclass(frozen=True)
class Document:
    """A note as HTML, with its headings and their anchors."""

    html: str = ""
    headings: tuple[Heading, ...] = ()
    heading_ids: tuple[str, ...] = ()

    @property
    def tags(self) -> list[str]:
        return [unescape(tag) for tag in _TAG.findall(self.html)]

    def anchor(self, subpath: str) -> str | None:
        """The id of the element that a link's `#subpath` means."""
        index = None if subpath.startswith("^") else find_heading(self.headings, subpath)
        if index is not None:
            return self.heading_ids[index]
        wanted = block_anchor(subpath[1:]) if subpath.startswith("^") else subpath
        return wanted if wanted in self._ids else None

    @cached_property
    def _ids(self) -> set[str]:
        return set(_ID.findall(self.html))


class _Tree:
    """A note's elements, whose texts are still Markdown."""

    def __init__(self, note: Parsed) -> None:
        if STX in note.text or ETX in note.text:
            note = parse(note.text.replace(STX, "").replace(ETX, ""))
        self.root, self.inlines, names = Element("div"), Inlines(note), UniqueNames()
        self.has_right_to_left = bool(RIGHT_TO_LEFT.search(note.text))
        builder = ElementBuilder(self.inlines)
        builder.build(self.root, note.blocks)
        self.headings = tuple(Heading(int(h.tag[1]), h.text or "", 0) for h in builder.headings)
        # Without live values, so that a heading keeps its address when they change.
        self.ids = tuple(names.claim(slug(_SPAN.sub("", each.text))) for each in self.headings)
        for element, id_ in zip(builder.headings, self.ids, strict=True):
            element.set("id", id_)

    @cached_property
    def places(self) -> dict[str | None, tuple[Element, int]]:
        """By anchor, the parent and the position of the first element that has it."""
        found = [(e.get("id"), (p, at)) for p in self.root.iter() for at, e in enumerate(p)]
        return dict(reversed(found))


class Converter:
    """Renders a parsed note with Python-Markdown. Reusable, but not thread-safe.

    A preview passes the converter of its `last` export, so that only changed notes are rendered.
    """

    def __init__(self, last: "Converter | None" = None) -> None:
        self._documents: dict[str, Document] = {}  # By their text.
        self._earlier = last._documents if last else {}
        self._tree = cache(_Tree)  # Many notes may each embed a part of one.
        self._md = Markdown()
        for sign, tag in ("==", "mark"), ("~~", "del"):
            # Like `**`, these need no space around them, which Chinese and Japanese do not have.
            pair = rf"({sign})(?![\s{sign[0]}])(.+?)(?<!\s){sign}"
            self._md.inlinePatterns.register(SimpleTagInlineProcessor(pair, tag), tag, _BEFORE_BOLD)
        for pattern in _ALREADY_READ:
            self._md.inlinePatterns.deregister(pattern)

    def convert(self, text: str | Parsed) -> Document:
        note = parse(text) if isinstance(text, str) else text
        document = self._documents.get(note.text) or self._earlier.get(note.text)
        if document is None:
            tree = _Tree(note)
            document = Document(self._html(tree, tree.root, tree.inlines), tree.headings, tree.ids)
        self._documents[note.text] = document
        return document

    def excerpt(self, note: Parsed, anchor: str) -> str:
        """The HTML of the section or block with that anchor."""
        tree, root = self._tree(note), Element("div")
        if anchor in tree.places:
            root.extend(excerpt(*tree.places[anchor]))
        return self._html(tree, root, tree.inlines.copy())

    def _html(self, tree: _Tree, root: Element, inlines: Inlines) -> str:
        """Renders the tree's own root or an excerpt, which uses up `root` and `inlines`."""
        _render_texts(root, inlines)
        _add_footnotes(root, inlines, uncited_too=root is tree.root)
        self._md.reset().treeprocessors["inline"].run(root)
        attach_captions(root)
        if tree.has_right_to_left:
            free_directions(root)
        root.tag = None  # type: ignore[assignment]  # serialises the children alone
        return sanitize(inlines.unstash(self._md.serializer(root)))


def _render_texts(tree: Element, inlines: Inlines) -> None:
    """Renders the inline Markdown of a tree. It runs after an excerpt is cut, to save work."""
    for element in tree.iter():
        text = element.text
        if element.tag == "pre" and len(element):
            code, language = element[0].text or "", element.get("data-language", "")
            element[0].text = inlines.stash(highlight(code, language))
        elif text and not isinstance(text, AtomicString):
            element.text = inlines.render(text, in_cell=element.tag in ("td", "th"))


def _add_footnotes(root: Element, inlines: Inlines, *, uncited_too: bool) -> None:
    notes = Element("ol", {"class": "footnotes"})
    for uncited in [None, *(note for _, note in inlines.footnotes if uncited_too)]:
        if uncited is not None:
            inlines.number(uncited)
        while len(notes) < len(inlines.numbered):  # which grows, since a footnote may cite another
            notes.append(note := inlines.numbered[len(notes)])
            note.set("id", f"fn_{len(notes)}")
            _render_texts(note, inlines)
            if note.get("class") == "cited":
                end = note[-1] if len(note) and note[-1].tag == "p" else note
                back = {"data-jump": f"ref_{len(notes)}", "aria-label": "Back to the text"}
                SubElement(end, "a", back).text = "↩\ufe0e"
    if len(notes):
        root.append(notes)
