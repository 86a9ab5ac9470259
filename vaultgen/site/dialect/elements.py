"""Turns blocks into the element tree on which Python-Markdown's inline patterns run."""

import re
from html import escape
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.blockprocessors import ReferenceProcessor
from markdown.extensions.tables import TableProcessor
from markdown.util import AtomicString

from vaultgen.site.dialect.blocks import Block
from vaultgen.site.dialect.code import highlight

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")

_CALLOUT = re.compile(r"\[!([^\]|]+)(?:\|[^\]]*)?\]([+-]?) *(.*)")
_TASK = re.compile(r"\[(.)\](?: +|$)")
_TRAILING_ID = re.compile(r"(?:\s+|(?<=\]\])|(?<=\$\$))\^([A-Za-z0-9-]+)$")


def block_anchor(block_id: str) -> str:
    """No heading's anchor has an underscore, so the two kinds cannot collide."""
    return f"b_{block_id.lower()}"


class ElementBuilder:
    """Builds one note. Footnotes are collected apart, by label."""

    def __init__(self, md: Markdown) -> None:
        self.md = md
        self.footnotes: dict[str, Element] = {}

    def build(self, parent: Element, blocks: list[Block]) -> None:
        for block in blocks:
            match block.kind:
                case "paragraph" if card := _flashcard(block):
                    self._quote(parent, card)
                case "paragraph":
                    self._paragraph(parent, block, last=block is blocks[-1])
                case "heading":
                    self._heading(parent, block)
                case "quote":
                    self._quote(parent, block)
                case "list":
                    self._list(parent, block)
                case "table":
                    self._table(parent, block)
                case "fence" | "code":
                    self._code(parent, block)
                case "rule":
                    SubElement(parent, "hr")
                case "html":
                    # An element without a tag is serialised as its text alone.
                    raw = SubElement(parent, None)  # type: ignore[arg-type]
                    raw.text = self._stash("\n".join(block.lines))
                case "footnote":
                    note = self.footnotes[block.marker.lower()] = Element("li")
                    self.build(note, block.children)
                case "id":
                    _set_id(parent[-1] if len(parent) else SubElement(parent, "div"), block.marker)

    def _paragraph(self, parent: Element, block: Block, *, last: bool) -> None:
        text = "\n".join(block.lines)
        while reference := ReferenceProcessor.RE.match(text):
            title = reference[5] or reference[6]
            self.md.references[reference[1].strip().lower()] = (reference[2].strip("<>"), title)
            text = text[reference.end() :].lstrip()
        if not text:
            return
        # An embed may become a block, which a `p` cannot hold.
        embeds = "![" in text
        element = SubElement(parent, "div" if embeds else "p", {"class": "p"} if embeds else {})
        if mark := "^" in text and _TRAILING_ID.search(text):
            whole = parent.tag == "li" or (last and parent.tag == "blockquote")
            _set_id(parent if whole and "id" not in parent.attrib else element, mark[1])
            text = text[: mark.start()]
        element.text = text

    def _heading(self, parent: Element, block: Block) -> None:
        text = "\n".join(block.lines)
        if mark := _TRAILING_ID.search(text):
            _set_id(SubElement(parent, "div"), mark[1])
            text = text[: mark.start()]
        SubElement(parent, HEADINGS[len(block.marker) - 1]).text = text

    def _quote(self, parent: Element, block: Block) -> None:
        quote = SubElement(parent, "blockquote")
        callout = _take_opening(block, _CALLOUT)
        self.build(quote, block.children)
        if not callout:
            return
        kind, fold, title = callout[1].strip().lower(), callout[2], callout[3]
        quote.tag = "details" if fold else "div"
        quote.attrib |= {"class": "callout", "data-callout": kind}
        if fold == "+":
            quote.set("open", "open")
        if mark := _TRAILING_ID.search(title):
            _set_id(quote, mark[1])
            title = title[: mark.start()]
        head = Element("summary" if fold else "div", {"class": "callout-title"})
        SubElement(head, "span").text = title or kind.capitalize()
        quote.insert(0, head)

    def _list(self, parent: Element, block: Block) -> None:
        number = block.marker[:-1]
        element = SubElement(parent, "ol" if number else "ul")
        if number and int(number) != 1:
            element.set("start", str(int(number)))
        for child in block.children:
            item = SubElement(element, "li")
            if task := _take_opening(child, _TASK):
                item.set("class", "task done" if task[1] in "xX" else "task")
                box = SubElement(item, "input", {"aria-label": "Done"})
                if task[1] != " ":
                    box.set("checked", "checked")
            self.build(item, child.children)

    def _table(self, parent: Element, block: Block) -> None:
        text = "\n".join(row if "|" in row else f"|{row}" for row in block.lines)
        tables = TableProcessor(self.md.parser, {"use_align_attribute": True})
        if not tables.test(parent, text):
            SubElement(parent, "p").text = text
            return
        frame = SubElement(parent, "div", {"class": "table"})
        tables.run(frame, [text])
        for cell in frame.iter():
            if cell.text:
                # The backslash only kept the bar from ending the cell, also in code and math.
                cell.text = cell.text.replace("\\|", "|")

    def _code(self, parent: Element, block: Block) -> None:
        code = "\n".join(block.lines).rstrip("\n") + "\n"
        language = block.info.split()[0].lower() if block.info else ""
        if language == "base":
            SubElement(parent, "pre", {"class": "base"}).text = self._stash(escape(code))
        else:
            frame = SubElement(parent, "pre", {"data-language": language} if language else {})
            SubElement(frame, "code").text = AtomicString(code)

    def highlight_code(self, root: Element) -> None:
        """A step of its own, so that an excerpt does not pay for the code it leaves out."""
        for frame in root.iter("pre"):
            for code in frame:
                code.text = self._stash(highlight(code.text or "", frame.get("data-language", "")))

    def _stash(self, html: str) -> AtomicString:
        return AtomicString(self.md.htmlStash.store(html))


def _flashcard(paragraph: Block) -> Block | None:
    """A question, a line of `?` and an answer, as a callout that hides the answer."""
    lines = paragraph.lines
    at = next((at for at in range(1, len(lines) - 1) if lines[at] in ("?", "??")), None)
    if at is None or "$$" in (question := " ".join(lines[:at])):
        return None
    card = Block("paragraph", lines=[f"[!question]- {question}", *lines[at + 1 :]])
    return Block("quote", children=[card])


def _take_opening(block: Block, pattern: re.Pattern[str]) -> re.Match[str] | None:
    """Removes the pattern from the start of a container's first line, if it is there."""
    first = block.children[0] if block.children else None
    if first is None or first.kind != "paragraph" or not first.lines:
        return None
    if mark := pattern.match(first.lines[0]):
        rest = first.lines[0][mark.end() :]
        first.lines[:1] = [rest] if rest else []
    return mark


def _set_id(element: Element, block_id: str) -> None:
    if "id" in element.attrib or element.tag in HEADINGS or element.tag is None:
        element = SubElement(element, "span")
    element.set("id", block_anchor(block_id))
