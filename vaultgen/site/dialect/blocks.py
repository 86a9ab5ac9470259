"""Splits a note into nested blocks.

Python-Markdown cuts its input at blank lines and wants four spaces for each level. Obsidian
follows CommonMark, which reads line by line, so block structure is found here instead.
"""

import re
from dataclasses import dataclass, field
from typing import Literal

from markdown.util import BLOCK_LEVEL_ELEMENTS

from vaultgen.obsidian.regions import CODE_SPAN

Kind = Literal[
    "root", "quote", "list", "item", "footnote",
    "paragraph", "heading", "rule", "fence", "code", "html", "table", "id",
]  # fmt: skip

MAX_DEPTH = 60  # deeper markers stay text, which keeps every later step clear of the stack limit

_PREFIX_WITH_TAB = re.compile(r"(?:[ >]|[-*+](?=\s)|\d+[.)](?=\s))*\t[ \t>]*")
_QUOTE = re.compile(r" {0,3}> ?")
_ITEM = re.compile(r"( *)([-*+]|\d{1,9}[.)])( +|$)")
_FOOTNOTE = re.compile(r" {0,3}\[\^([^\]\s]+)\]: *")
_RULE = re.compile(r"([-*_])(?: *\1){2,} *$")
_HEADING = re.compile(r"(#{1,6})(?:[ \t]+(.*?))??(?:[ \t]+#+)?[ \t]*$")
_UNDERLINE = re.compile(r"(?:=+|-+) *$")
_FENCE = re.compile(r"(`{3,}(?=[^`]*$)|~{3,})(.*)")
_ID = re.compile(r"\^([A-Za-z0-9-]+) *$")
_DELIMITER_ROW = re.compile(r"(?=.*\|)\|? *:?-+:? *(?:\| *:?-+:? *)*\|? *$")
_CELL_BORDER = re.compile(r"(?<!\\)\|")
_RAW_HTML = re.compile(r"<(script|pre|style|textarea)(?:[\s>]|$)", re.I)
_BLOCK_HTML = re.compile(rf"</?(?:{'|'.join(BLOCK_LEVEL_ELEMENTS)})(?:\s|/?>|$)", re.I)
_LONE_TAG = re.compile(r"</?[a-zA-Z][\w-]*(?:\s[^<>]*)?/?> *$")
_NOT_MATH = re.compile(rf"\\.|{CODE_SPAN}")


@dataclass(slots=True)
class Block:
    kind: Kind
    marker: str = ""  # a list's bullet, a heading's hashes, a fence's ticks, a label or an id
    indent: int = 0  # columns that belong to the block itself, not to its content
    info: str = ""  # what follows an opening fence
    lines: list[str] = field(default_factory=list)
    children: list["Block"] = field(default_factory=list)


def parse_blocks(text: str) -> Block:
    return _Reader(text.split("\n")).read()


def fenced_lines(text: str) -> set[int]:
    """The lines of fenced code, counted from 0, without the closing fences."""
    reader = _Reader(text.split("\n"))
    reader.read()
    return reader.fenced


class _Reader:
    """Keeps the containers that are open, outermost first, and the block that takes text."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines
        self.open = [Block("root")]
        self.leaf: Block | None = None
        self.math_end = -1  # the line that closes the open `$$`
        self.fenced: set[int] = set()

    def read(self) -> Block:
        for number, written in enumerate(self.lines):
            prefix = _PREFIX_WITH_TAB.match(written) if "\t" in written else None
            line = prefix[0].expandtabs(4) + written[prefix.end() :] if prefix else written
            depth, line = self._continue_containers(line)
            if number <= self.math_end:
                self._add_text(line.strip(), number)
            elif depth < len(self.open) or not self._continue_verbatim(line, written):
                depth, line = self._open_containers(depth, line)
                self._read_leaf(depth, line, number)
            if self._in("fence"):
                self.fenced.add(number)
        return self.open[0]

    def _continue_containers(self, line: str) -> tuple[int, str]:
        """How many open containers the line stays in, and the line without their marks."""
        for depth, block in enumerate(self.open):
            if block.kind == "quote":
                mark = _QUOTE.match(line)
                if not mark:
                    return depth, line
                line = line[mark.end() :]
            elif block.kind in ("item", "footnote"):
                indent = _indent(line)
                # Obsidian nests a list under "1. " at two spaces; CommonMark wants three.
                if indent == 2 == len(block.marker) == block.indent - 1 and _ITEM.match(line):
                    block.indent = 2
                if indent < min(block.indent, len(line)):
                    return depth, line
                line = line[block.indent :]
        return len(self.open), line

    def _continue_verbatim(self, line: str, written: str) -> bool:
        leaf = self.leaf
        if leaf is None:
            return False
        if leaf.kind == "fence":
            text = line.strip()
            if text.startswith(leaf.marker) and not text.strip(text[0]) and _indent(line) < 4:
                self.leaf = None
            elif len(self.open) == 1 and not leaf.indent:
                leaf.lines.append(written)  # with its tabs
            else:
                leaf.lines.append(line[min(leaf.indent, _indent(line)) :])
        elif leaf.kind == "code" and _indent(line) >= min(4, len(line)):
            leaf.lines.append(line[4:])
        elif leaf.kind == "html" and (leaf.marker or line.strip()):
            self._add_html(leaf, line)
        else:
            return False
        return True

    def _open_containers(self, depth: int, line: str) -> tuple[int, str]:
        while depth < MAX_DEPTH:
            if mark := _QUOTE.match(line):
                self._push(depth, Block("quote"))
                end = mark.end()
            elif (mark := _ITEM.match(line)) and self._starts_item(mark, depth):
                gap = len(mark[3]) if len(mark[3]) < 5 and line[mark.end() :] else 1
                end = mark.end(2) + gap
                parent = self.open[depth - 1]
                if parent.kind != "list" or parent.marker[-1] != mark[2][-1]:
                    self._push(depth, Block("list", mark[2]))
                    depth = len(self.open)
                self._push(depth, Block("item", mark[2], end))
            elif mark := _FOOTNOTE.match(line):
                self._push(depth, Block("footnote", mark[1], 2))
                end = mark.end()
            else:
                break
            depth, line = len(self.open), line[end:]
        return depth, line

    def _starts_item(self, mark: re.Match[str], depth: int) -> bool:
        if _RULE.match(mark.string.lstrip()):
            return False
        under_text = depth == len(self.open) and self._in("paragraph")
        if under_text and not mark.string[mark.end() :]:
            return False
        if under_text and self.open[-1].kind == "item":
            return True  # as in Obsidian, however deep the indent and whatever the number
        return len(mark[1]) < 4 and not (under_text and mark[2][:-1] not in ("", "1"))

    def _read_leaf(self, depth: int, line: str, number: int) -> None:
        text, indent = line.strip(), _indent(line)
        paragraph = self.leaf if self._in("paragraph") else None
        above = paragraph if depth == len(self.open) else None
        if not text:
            del self.open[depth:]
            self.leaf = None
        elif indent >= 4 and not paragraph:
            self.leaf = self._add(depth, Block("code", lines=[line[4:]]))
        elif indent >= 4:
            self._add_text(text, number)
        elif above and _UNDERLINE.match(text) and not above.lines[0].startswith("[!"):
            above.kind, above.marker, self.leaf = "heading", "#" if "=" in text else "##", None
        elif above and _DELIMITER_ROW.match(text) and _cells(text) == _cells(above.lines[-1]):
            self.leaf = self._add(depth, Block("table", lines=[above.lines.pop(), text]))
        elif mark := _HEADING.match(text):
            self._add(depth, Block("heading", mark[1], lines=[mark[2] or ""]))
        elif mark := _FENCE.match(text):
            self.leaf = self._add(depth, Block("fence", mark[1], indent, mark[2].strip()))
        elif _RULE.match(text):
            self._add(depth, Block("rule"))
        elif mark := _ID.match(text):
            self._add(depth, Block("id", mark[1]))
        elif text[0] == "<" and _starts_html(text, interrupts=paragraph is not None):
            raw = _RAW_HTML.match(text)
            self.leaf = self._add(depth, Block("html", f"</{raw[1].lower()}>" if raw else ""))
            self._add_html(self.leaf, line)
        elif self.leaf and self._in("table") and depth == len(self.open) and text[:2] != "$$":
            self.leaf.lines.append(text)
        else:
            if not paragraph or text.startswith("$$"):
                self.leaf = self._add(len(self.open) if paragraph else depth, Block("paragraph"))
            self._add_text(text, number)

    def _add_text(self, text: str, number: int) -> None:
        """Lines between `$$` and `$$` stay in one paragraph, whatever they look like."""
        assert self.leaf
        self.leaf.lines.append(text)
        if "$$" not in text:
            return
        opens = _NOT_MATH.sub("", text).count("$$") % 2 != (number == self.math_end)
        if opens:
            self.math_end = self._find_math_end(number, across_blanks=text.startswith("$$"))
        elif text.endswith("$$") and self.leaf.lines[0].startswith("$$"):
            self.leaf = None

    def _find_math_end(self, start: int, *, across_blanks: bool) -> int:
        for number in range(start + 1, len(self.lines)):
            line = self.lines[number]
            if "`" in line or not (across_blanks or line.strip("> \t")):
                break
            if "$$" in line:
                return number
        return -1

    def _add_html(self, block: Block, line: str) -> None:
        block.lines.append(line)
        if block.marker and block.marker in line.lower():
            self.leaf = None

    def _in(self, kind: Kind) -> bool:
        return self.leaf is not None and self.leaf.kind == kind

    def _add(self, depth: int, block: Block) -> Block:
        """Closes what is open below `depth` and appends the block there."""
        del self.open[depth:]
        if self.open[-1].kind == "list" and block.kind != "item":
            self.open.pop()
        self.open[-1].children.append(block)
        self.leaf = None
        return block

    def _push(self, depth: int, block: Block) -> None:
        self.open.append(self._add(depth, block))


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _cells(row: str) -> int:
    return len(_CELL_BORDER.split(row.removeprefix("|").removesuffix("|")))


def _starts_html(text: str, *, interrupts: bool) -> bool:
    return bool(_BLOCK_HTML.match(text) or (not interrupts and _LONE_TAG.match(text)))
