"""Turns blocks into an element tree, whose texts are still Markdown."""

import re
from dataclasses import replace
from html import escape
from xml.etree.ElementTree import Element, SubElement

from markdown.util import AtomicString

from vaultgen.obsidian.blocks import Block, split_id
from vaultgen.obsidian.live import LANGUAGE
from vaultgen.obsidian.parse import Parsed
from vaultgen.site.dialect.inlines import Inlines

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_TASK = re.compile(r"\[(.)\](?:\s+|$)")
_CARD_DIVIDER = re.compile(r"\n\?\??\n")


def block_anchor(block_id: str) -> str:
    """The HTML id of a block. Its underscore keeps it apart from every heading's."""
    return f"b_{block_id.lower()}"


class ElementBuilder:
    """Builds the element tree of one note, and collects its headings and footnotes."""

    def __init__(self, inlines: Inlines) -> None:
        self.inlines = inlines
        self.headings: list[Element] = []  # In the order of the text.

    def build(self, parent: Element, blocks: list[Block]) -> None:
        for block in blocks:
            match block.kind:
                case "paragraph" if card := _flashcard(block, self.inlines.note):
                    self._quote(parent, card)
                case "paragraph" | "math":
                    self._paragraph(parent, block, last=block is blocks[-1])
                case "heading":
                    self._heading(parent, block)
                case "quote":
                    self._quote(parent, block)
                case "list":
                    self._list(parent, block)
                case "table":
                    _table(parent, block)
                case "fence" | "code":
                    self._code(parent, block)
                case "rule":
                    SubElement(parent, "hr")
                case "html":
                    # An element without a tag is serialised as its text alone.
                    raw = SubElement(parent, None)  # type: ignore[arg-type]
                    raw.text = self.inlines.raw(block.text)
                case "footnote":
                    self.inlines.footnotes.append((block.marker.lower(), note := Element("li")))
                    self.build(note, block.children)
                case "id":
                    _set_id(parent[-1] if len(parent) else SubElement(parent, "div"), block.marker)

    def _paragraph(self, parent: Element, block: Block, *, last: bool) -> None:
        text, id_ = split_id(block)
        if "![" in text:  # An embed may become a block, which a `p` cannot hold.
            spans = self.inlines.note.spans(text)
            alone = text[0] == "!" and [(s.start, s.end) for s in spans] == [(0, len(text))]
            element = SubElement(parent, "div", {"class": "p alone" if alone else "p"})
        else:
            element = SubElement(parent, "p")
        element.text = text
        if id_:
            whole = parent.tag == "li" or (last and parent.tag == "blockquote")
            _set_id(parent if whole and "id" not in parent.attrib else element, id_)

    def _heading(self, parent: Element, block: Block) -> None:
        text, id_ = split_id(block)
        if id_:
            _set_id(SubElement(parent, "div"), id_)
        self.headings.append(SubElement(parent, HEADINGS[len(block.marker) - 1]))
        self.headings[-1].text = text

    def _quote(self, parent: Element, block: Block) -> None:
        quote = SubElement(parent, "blockquote")
        self.build(quote, block.children)
        if not block.marker:
            return
        quote.tag = "details" if block.info else "div"
        quote.attrib |= {"class": "callout", "data-callout": block.marker}
        if block.info == "+":
            quote.set("open", "open")
        title, id_ = split_id(block.children[0])
        if id_:
            _set_id(quote, id_)
        head = Element("summary" if block.info else "div", {"class": "callout-title"})
        SubElement(head, "span").text = title or block.marker.capitalize()
        quote.insert(0, head)

    def _list(self, parent: Element, block: Block) -> None:
        number = block.children[0].info
        element = SubElement(parent, "ol" if number else "ul")
        if number and int(number) != 1:
            element.set("start", str(int(number)))
        for child in block.children:
            item, blocks = SubElement(element, "li"), child.children
            if blocks and blocks[0].kind == "paragraph" and (task := _TASK.match(blocks[0].text)):
                item.set("class", "task done" if task[1] in "xX" else "task")
                box = SubElement(item, "input", {"aria-label": "Done"})
                if task[1] != " ":
                    box.set("checked", "checked")
                first, *blocks = blocks
                if words := first.text[task.end() :]:
                    blocks.insert(0, replace(first, text=words))
            self.build(item, blocks)

    def _code(self, parent: Element, block: Block) -> None:
        code, language = block.text.rstrip("\n") + "\n", block.language
        if language == "base":
            SubElement(parent, "pre", {"class": "base"}).text = self.inlines.stash(escape(code))
        elif language == LANGUAGE:  # A reader came for the result below it.
            folded = SubElement(parent, "details", {"class": "block-source"})
            SubElement(folded, "summary").text = "How this was computed"
            frame = SubElement(folded, "pre", {"data-language": "yaml"})
            SubElement(frame, "code").text = AtomicString(code)
        else:
            frame = SubElement(parent, "pre", {"data-language": language} if language else {})
            SubElement(frame, "code").text = AtomicString(code)


def _table(parent: Element, block: Block) -> None:
    table = SubElement(SubElement(parent, "div", {"class": "table"}), "table")
    for part, tag, rows in ("thead", "th", block.children[:1]), ("tbody", "td", block.children[1:]):
        section = SubElement(table, part)
        for row in rows:
            line = SubElement(section, "tr")
            for cell in row.children:
                SubElement(
                    line, tag, {"align": cell.marker} if cell.marker else {}
                ).text = cell.text


def _flashcard(paragraph: Block, note: Parsed) -> Block | None:
    """A question, a line of `?` and an answer, as a callout that hides the answer."""
    text, divider = paragraph.text, _CARD_DIVIDER.search(paragraph.text)
    if not divider or any(span.start < divider.start() < span.end for span in note.spans(text)):
        return None
    title = replace(paragraph, kind="title", text=text[: divider.start()].replace("\n", " "))
    children = [title, replace(paragraph, text=text[divider.end() :])]
    return replace(paragraph, kind="quote", marker="question", info="-", children=children)


def _set_id(element: Element, block_id: str) -> None:
    if "id" in element.attrib or element.tag in HEADINGS or element.tag is None:
        element = SubElement(element, "span")
    element.set("id", block_anchor(block_id))
