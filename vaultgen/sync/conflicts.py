"""Puts the user's version of a passage in a callout, at a place where it breaks nothing."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from textwrap import dedent

from vaultgen.obsidian.blocks import Block, Lines, read_blocks, walk
from vaultgen.obsidian.parse import parse

CONFLICT_TITLE = "> [!warning] Your version, from before this part was regenerated"


def callout(text: str) -> str:
    return "\n".join([CONFLICT_TITLE, *(f"> {line}" if line else ">" for line in text.split("\n"))])


def is_conflict(block: Block) -> bool:
    is_callout = block.kind == "quote" and bool(block.marker)
    return is_callout and block.children[0].text.startswith("Your version")


def conflict_lines(text: str) -> set[int]:
    """The numbers of the lines in callouts that hold the user's version."""
    blocks = read_blocks(re.sub(r"\r\n?", "\n", text)) if "Your version" in text else []
    return {n + 1 for b in walk(blocks) if is_conflict(b) for n in range(b.first, b.end)}


class Comments:
    """Where a text's comments are. The merge moves nothing across the edge of one."""

    def __init__(self, text: str) -> None:
        self.spans = parse(text).comments if "%%" in text or "<!--" in text else []

    def around(self, position: int) -> tuple[int, int] | None:
        """The start and end of the comment that holds a position, if one does."""
        opened = bisect_left(self.spans, (position, 0))
        return self.spans[opened - 1] if opened and self.spans[opened - 1][1] > position else None

    def outside(self, start: int, text: str) -> tuple[int, int]:
        """The start and end of what is not commented out in `text`, which stands at `start`.

        A comment that lies strictly inside the text counts as part of it.
        """
        end = start + len(text)
        if self.around(start + 1) == (start, end):
            return 0, 0
        above, below = self.around(start), self.around(end)
        return above[1] - start if above else 0, below[0] - start if below else len(text)


def add_callouts(body: str, versions: Iterable[tuple[int, str]]) -> str:
    """Puts each version after the block that holds its position, and outside any comment."""
    ends, groups = _safe_ends(body), defaultdict(list)
    for position, version in versions:
        groups[ends[min(bisect_left(ends, position), len(ends) - 1)]].append(_unquoted(version))
    parts, done = [], 0
    for end in sorted(groups):
        text = callout("\n\n".join(groups[end]))
        parts += [body[done:end], f"\n\n{text}" if end else f"{text}\n\n"]
        done = end
    return "".join([*parts, body[done:]])


def _safe_ends(body: str) -> list[int]:
    """The ends of blocks where a callout may go: in no comment or fence, and before no id."""
    lines, comments, ends = Lines(body), Comments(body), [0]
    for block, after in pairwise([*read_blocks(body), None]):
        if block is None or (block.kind == "fence" and not block.fenced):
            continue
        start, end = lines.extent(block)
        end = start + len(body[start:end].rstrip())
        attached = after and (after.kind == "id" or lines.starts[after.first] == end + 1)
        if not attached and not comments.around(end):
            ends.append(end)
    return ends


def _unquoted(text: str) -> str:
    """The text without the quote marks and indent of the place that it comes from."""
    text = re.sub(r"\A(?:[ \t>]*\n)*", "", text)
    if re.match(r" \S", text):  # From the middle of a line.
        text = re.sub(r"^[ \t>]*", "", text, flags=re.M)
    while text.strip() and all(line.startswith(">") for line in text.split("\n") if line):
        text = re.sub(r"^> ?", "", text, flags=re.M)
    return dedent(text)
