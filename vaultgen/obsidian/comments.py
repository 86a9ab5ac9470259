"""Finds the comments among a text's blocks: `%% … %%` and `<!-- … -->`, anywhere but in code.

Code that may not be code is searched too: an indented line, or the block of an unknown plugin.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from vaultgen.obsidian.blocks import PROSE, Block, Lines, walk
from vaultgen.obsidian.spans import Span

_OPENER = re.compile(r"%%|(?<!\\)<!--")
_IN_PLUGIN_BLOCK = re.compile(r"%%.*?%%|<!--.*?-->", re.S)
_IN_MERMAID = re.compile(r"%%(?:\{.*?\}%%|[^\n]*)", re.S)
_CLOSER = re.compile(r"`%%\w+`|(?P<after_fence>```|~~~)?%%")
_PLAIN_CODE = {"", "base", "code", "csv", "log", "output", "plain", "plaintext", "tsv", "txt"}


class Comment(NamedTuple):
    start: int
    end: int
    closed: bool = True  # If not, it hides the rest of the note.
    in_code: bool = False


@cache
def is_plugin(language: str) -> bool:
    """Whether a fence is presumably drawn by a plugin, so that Obsidian never shows its source."""
    from pygments.lexers import find_lexer_class_by_name
    from pygments.util import ClassNotFound

    for name in language, *re.findall(r"[\w+#]+", language):  # As in `{r}` and `run-python`.
        with suppress(ClassNotFound):
            return not (name in _PLAIN_CODE or find_lexer_class_by_name(name))
    return True


def find_comments(
    lines: Lines, blocks: list[Block], spans_of: Callable[[str], list[Span]]
) -> Iterator[Comment]:
    """The comments of a text, in order.

    It stops after one that ends inside code. The blocks after that were misread, so the caller must
    cut what was found and parse again.
    """
    text, done = lines.text, 0
    fenced = [lines.extent(block) for block in walk(blocks) if block.fenced]
    last_arrow = text.rfind("-->")
    for block in walk(blocks):
        start, end = lines.extent(block)
        if block.children or end <= done:
            continue
        if block.kind == "fence" and start < done:
            return
        if not _OPENER.search(text, start, end):
            continue
        if block.kind == "fence":
            pattern = _IN_MERMAID if block.language == "mermaid" else _IN_PLUGIN_BLOCK
            if is_plugin(block.language):
                spans = (found.span() for found in pattern.finditer(text, start, end))
                yield from (Comment(*span, in_code=True) for span in spans)
            continue
        code = []
        if block.kind in PROSE:
            at = lines.positions(block)
            code = [(at(s.start), at(s.end - 1) + 1) for s in _code(spans_of(block.text))]
        while found := _OPENER.search(text, max(start, done), end):
            if _around(code, done)[1] > done:
                return
            if (start := _around(code, found.start())[1]) > found.start():
                continue
            start = found.end()
            if found[0] == "%%":
                comment = _percent_comment(text, found.start(), fenced)
            elif found.start() + 2 <= last_arrow:
                comment = Comment(found.start(), text.index("-->", found.start() + 2) + 3)
            elif lines.opens_line(found.start()):
                comment = Comment(found.start(), len(text), closed=False)
            else:
                continue
            in_code = block.kind == "code"
            if comment.closed or not in_code:
                done = comment.end
                yield comment._replace(in_code=in_code)


def _code(spans: Sequence[Span]) -> Iterator[Span]:
    for span in spans:
        yield from [span] if span.kind == "code" else _code(span.children)


def _around(ranges: list[tuple[int, int]], position: int) -> tuple[int, int]:
    """The last of the ranges that starts before `position`."""
    before = bisect_left(ranges, (position, 0))
    return ranges[before - 1] if before else (0, 0)


def _percent_comment(text: str, start: int, fenced: list[tuple[int, int]]) -> Comment:
    """The `%%` comment that opens at `start`. A `%%time` in code inside it does not end it."""
    for closer in _CLOSER.finditer(text, start + 2):
        opening, end = _around(fenced, closer.start())
        in_code = start < opening and closer.start() < end and not closer["after_fence"]
        if closer[0].endswith("%%") and not in_code:
            return Comment(start, closer.end())
    return Comment(start, len(text), closed=False)
