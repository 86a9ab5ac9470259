"""Sets the user's version of a passage in a callout, where it breaks nothing."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from vaultgen.sync.lines import CONFLICT_TITLE, QUOTE, Line, split_lines, table_of

BLOCK_ID = re.compile(r"(?:^|[ \t]+)\^[A-Za-z0-9-]+[ \t]*$", re.M)
_REVIEW = re.compile(r" ?<!--SR:.*?-->")


def callout(text: str) -> str:
    return "\n".join([CONFLICT_TITLE, *(f"> {line}" if line else ">" for line in text.split("\n"))])


def standing_text(mine: Line, fresh: str, base: str) -> str:
    """The fresh line, in the user's callout and with what was attached to the line as such."""
    if mine.kind != "text":
        return fresh
    own_id = None if BLOCK_ID.search(fresh) or BLOCK_ID.search(base) else BLOCK_ID.search(mine.text)
    reviews = "".join(_REVIEW.findall(mine.text))
    quote = (
        "" if fresh.startswith(">") else mine.text[: len(mine.text) - len(mine.text.lstrip("> "))]
    )
    return quote.lstrip() + fresh + reviews + (f" {own_id[0].strip()}" if own_id else "")


def add_callouts(body: str, mine: Sequence[Line], conflicts: Mapping[int, int]) -> str:
    """`conflicts` maps a line of the user's to the position in `body` that it belongs after."""
    lines = split_lines(body)
    block_ends = {line.block: line.end for line in lines}
    groups: dict[int, list[int]] = defaultdict(list)
    for index, position in conflicts.items():
        blocks = [line.block for line in lines if line.start < position]
        groups[block_ends[blocks[-1]] if blocks else 0].append(index)
    for end in sorted(groups, reverse=True):
        version = callout(_version(mine, groups[end]))
        body = f"{body[:end]}\n\n{version}{body[end:]}" if end else f"{version}\n\n{body}"
    return body


def _version(mine: Sequence[Line], indices: Iterable[int]) -> str:
    """The lines, with as much around them as they need in order to render."""
    shown = set()
    for index in indices:
        shown.add(index)
        if mine[index].kind == "row":
            shown.update(table_of(mine, index)[:2])
        elif mine[index].span is not None:
            shown.update(k for k, line in enumerate(mine) if line.span == mine[index].span)
    parts = []
    for index in sorted(shown):
        line = mine[index]
        in_table = line.kind == "row" and index != table_of(mine, index)[0]
        gap = line.gap if in_table or index - 1 in shown else "\n\n"
        text = line.text
        if line.span is None:
            text = BLOCK_ID.sub("", text)
        parts += [gap, _REVIEW.sub("", text) if line.kind == "text" else text]
    rows = "".join(parts[1:]).split("\n")
    depth = min((m[0].count(">") for row in rows if row and (m := QUOTE.match(row))), default=0)
    return "\n".join(re.sub(rf"^(?:> ?){{{depth}}}", "", row) for row in rows)
