"""markdown-it-py's block parser, with rules for where Obsidian departs from CommonMark."""

import re

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from mdit_py_plugins.footnote import footnote_plugin

from vaultgen.obsidian.html import block_closer
from vaultgen.obsidian.spans import CODE_SPAN

MAX_DEPTH = 60  # Deeper markers stay text, which keeps every later step clear of the stack limit.

_CALLOUT = re.compile(r"\[!([^\]|]+)(?:\|[^\]]*)?\]([+-]?)\s*(.*)")
_ADMONITION_OPTION = re.compile(r"(title|collapse|icon|color):\s*(.*)")
_ID = re.compile(r"\^([A-Za-z0-9-]+)")
_UNDERLINE = re.compile(r"=+|-+")
_NOT_MATH = re.compile(rf"\\.|{CODE_SPAN}")
_TEX = re.compile(r"\\[a-zA-Z\\]|[_^]\{|(?<!=)=(?!=)")
_ALIGNMENTS = {(True, False): "left", (False, True): "right", (True, True): "center"}


def _paragraph(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """The rule for a paragraph, and for a callout's title, a formula and an underlined heading."""
    state.parentType, parent = "paragraph", state.parentType
    line = first
    while True:
        formula = _text(state, first).startswith("$$")
        if line == first and _callout_title(state, line):
            first = line = line + 1
        else:
            line = _formula_end(state, line, last) + 1
        text = _text(state, line) if line < last else ""
        if not text or (formula and _text(state, line - 1).endswith("$$")):
            break
        level = 0 <= state.sCount[line] - state.blkIndent < 4
        if level and line > first and _UNDERLINE.fullmatch(text):
            _push(state, "heading", first, line + 1, _joined(state, first, line)).markup = (
                "#" if "=" in text else "##"
            )
            state.parentType = parent
            return True
        if _is_interrupted(state, line, last, "paragraph") or _is_sublist(state, line, last):
            break
        if text.startswith("$$"):
            _push_prose(state, first, line)
            first = line
    _push_prose(state, first, line)
    if text and state.level < MAX_DEPTH and _is_sublist(state, line, last):
        indent, state.blkIndent = state.blkIndent, state.sCount[line]
        rules_block.list_block(state, line, last, False)
        state.blkIndent = indent
    state.parentType = parent
    return True


def _push_prose(state: StateBlock, first: int, end: int) -> None:
    if text := _joined(state, first, end):
        _push(state, "math" if text.startswith("$$") else "paragraph", first, end, text)


def _callout_title(state: StateBlock, line: int) -> bool:
    quote = state.tokens[-1] if state.tokens else None
    found = quote and quote.type == "blockquote_open" and _CALLOUT.match(_text(state, line))
    if quote and found:
        quote.markup, quote.info = found[1].strip().lower() or "note", found[2]
        _push(state, "title", line, line + 1, found[3])
    return bool(found)


def _formula_end(state: StateBlock, line: int, last: int) -> int:
    """The last line of the `$$` formula that opens on `line`, or `line` if none does."""
    end = line
    while _delimiters(state, end) % 2 != (end != line):
        if (closing := _closing_line(state, end, last)) is None:
            break
        end = closing
    return end


def _closing_line(state: StateBlock, opening: int, last: int) -> int | None:
    """The next line with a `$$`, unless a fence comes first.

    After words, `$$` may be a price. Then only what reads as TeX goes on across a blank line.
    """
    before, _, tex = _text(state, opening).rpartition("$$")
    is_formula = not before or _TEX.search(tex)
    for line in range(opening + 1, last):
        text = _text(state, line)
        if _delimiters(state, line):
            return line
        if text.startswith(("```", "~~~")) or not (text or is_formula):
            break
        is_formula = is_formula or _TEX.search(text)
    return None


def _delimiters(state: StateBlock, line: int) -> int:
    """How often a line has `$$` outside code."""
    text = _text(state, line)
    return _NOT_MATH.sub("", text).count("$$") if "$$" in text else 0


def _is_sublist(state: StateBlock, line: int, last: int) -> bool:
    """Whether a line starts a list that Obsidian would nest and CommonMark would not.

    Under an item Obsidian nests at any indent and number, and under `1. ` at two spaces.
    """
    indent, own = state.sCount[line], state.blkIndent
    if state.listIndent < 0 or not own or rules_block.hr(state, line, last, True):
        return False
    if indent < own:
        if not indent == own - 1 == state.listIndent + 2:
            return False
    elif rules_block.list_block(state, line, last, True):
        return False  # CommonMark agrees.
    state.blkIndent, state.parentType = indent, "list"
    found = rules_block.list_block(state, line, last, True) and " " in _text(state, line)
    state.blkIndent, state.parentType = own, "paragraph"
    return found


def _table(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """The rule for a table. It keeps rows whole, with spare cells and TeX's backslashes."""
    found = rules_block.table(state, first, last, True)
    if silent or not found:
        return found
    table = state.push("table", "", 1)
    rules = _text(state, first + 1).strip("|").replace(" ", "").replace("\t", "").split("|")
    table.info = " ".join(_ALIGNMENTS.get((r[0] == ":", r[-1] == ":"), "") for r in rules if r)
    _push(state, "row", first, first + 1, _text(state, first))
    line = first + 2
    while line < last and 0 <= state.sCount[line] - state.blkIndent < 4:
        text = _text(state, line)
        if text[:1] != "|" and (
            text[:2] in ("", "$$") or _is_interrupted(state, line, last, "blockquote")
        ):
            break
        _push(state, "row", line, line + 1, text)
        line += 1
    state.push("table_close", "", -1)
    table.map, state.line = [first, line], line
    return True


def _fence(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """The rule for fenced code. The Admonition plugin's `ad-note` fence becomes a callout."""
    found = rules_block.fence(state, first, last, silent)
    if silent or not found:
        return found
    token, end = state.tokens[-1], state.line
    inner = len(token.content.removesuffix("\n").split("\n")) if token.content else 0
    token.meta["fenced"], stop = first + 1 + inner < end, first + 1 + inner
    name = token.info.strip().lower()
    if name.startswith("ad-") and state.level < MAX_DEPTH:
        token.type, token.nesting, token.markup, token.info = "quote", 1, name[3:] or "note", ""
        state.level += 1
        title, line = _push(state, "title", first, first + 1), first + 1
        while line < stop and (option := _ADMONITION_OPTION.match(_text(state, line))):
            if option[1] == "title":
                title.content, title.map = option[2], [line, line + 1]
            elif option[1] == "collapse" and option[2] != "none":
                token.info = "+" if option[2] == "open" else "-"
            line += 1
        state.lineMax, lines = stop, state.lineMax
        state.md.block.tokenize(state, line, stop)
        state.push("quote_close", "", -1)
        token.content, state.lineMax, state.line = "", lines, end
    return True


def _html(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """The rule for an HTML block. A word such as `<path>` on a line of its own starts none."""
    text = _text(state, first)
    closer = block_closer(text, interrupts=silent) if text[:1] == "<" else None
    if closer is None or state.is_code_block(first):
        return False
    if closer and closer[2:-1] not in state.env["closed"]:
        return False
    for line in range(first, last):
        text = _text(state, line)
        if (text and state.sCount[line] < state.blkIndent) or not (text or closer):
            end = line
            break
        if closer and closer in text.lower():
            end, closer = line + 1, ""
            break
    else:
        end = last
    if not (closer or silent):
        _push(state, "html", first, end, state.getLines(first, end, state.blkIndent, False))
    return not closer


def _id(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    found = _ID.fullmatch(_text(state, line))
    if found and not silent:
        _push(state, "id", line, line + 1).markup = found[1]
    return bool(found)


def _too_deep(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    return state.level >= MAX_DEPTH and _paragraph(state, first, last, silent)


def _is_interrupted(state: StateBlock, line: int, last: int, kind: str) -> bool:
    if state.sCount[line] < 0 or state.is_code_block(line):
        return False  # A lazy line, which continues whatever is above.
    return any(rule(state, line, last, True) for rule in state.md.block.ruler.getRules(kind))


def _text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].strip(" \t")


def _joined(state: StateBlock, first: int, end: int) -> str:
    return "\n".join([_text(state, line) for line in range(first, end)])


def _push(state: StateBlock, kind: str, first: int, end: int, text: str = "") -> Token:
    token = state.push(kind, "", 0)
    token.map, token.content, state.line = [first, end], text, end
    return token


class _Parser(MarkdownIt):
    """Leaves a definition's destination as written; the site decides what is safe to link."""

    def normalizeLink(self, url: str) -> str:
        return url

    def validateLink(self, url: str) -> bool:
        return True


def _parser() -> MarkdownIt:
    parser = _Parser("commonmark", {"maxNesting": 2 * MAX_DEPTH, "inline_definitions": True})
    parser.enable("table").disable("lheading").use(footnote_plugin, inline=False, move_to_end=False)
    rules, interrupts = parser.block.ruler, ["paragraph", "reference", "blockquote"]
    rules.before("table", "too_deep", _too_deep)
    rules.at("table", _table, {"alt": interrupts[:2]})
    rules.at("fence", _fence, {"alt": [*interrupts, "list"]})
    rules.at("html_block", _html, {"alt": interrupts})
    rules.after("heading", "id", _id, {"alt": interrupts})
    rules.at("paragraph", _paragraph)
    return parser


PARSER = _parser()
