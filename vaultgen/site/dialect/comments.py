"""Removes comments before anything else sees a note."""

import re

from vaultgen.obsidian.regions import Region, find_regions
from vaultgen.site.dialect.blocks import fenced_lines

_FENCE_MARK = re.compile(r"^([-*+>\d.) \t]*)(`{3,}(?=[^`]*$)|~{3,})")


def strip_comments(text: str) -> str:
    """Looks twice: a stray or unclosed fence can make a comment look like code at first."""
    text = _remove(text, _comments(text))
    return _remove(text, _overlooked(text))


def unclosed_comment_line(text: str) -> int | None:
    """The line from which a comment that is never closed hides the rest."""
    comments = _comments(text)
    rest = _remove(text, comments)
    if _ends_open(rest, _overlooked(rest)):
        comments = _overlooked(text)
    return text.count("\n", 0, comments[-1].start) + 1 if _ends_open(text, comments) else None


def _ends_open(text: str, comments: list[Region]) -> bool:
    last = comments[-1] if comments else None
    return last is not None and not text.endswith(("%%", "-->"), last.start + 2, last.end)


def _may_have_comments(text: str) -> bool:
    return "%%" in text or "<!--" in text


def _comments(text: str) -> list[Region]:
    regions = find_regions(text) if _may_have_comments(text) else []
    return [region for region in regions if region.kind == "comment"]


def _overlooked(text: str) -> list[Region]:
    """The comments outside the fences that the page will really show."""
    if not _may_have_comments(text):
        return []
    fenced = fenced_lines(text)
    # Bars keep the positions, and no code span or formula runs on into a line of them.
    lines = (
        "|" * len(line)
        if number in fenced
        else _FENCE_MARK.sub(lambda mark: mark[1] + "|" * len(mark[2]), line)
        for number, line in enumerate(text.split("\n"))
    )
    return _comments("\n".join(lines))


def _remove(text: str, comments: list[Region]) -> str:
    """A comment on lines of its own goes with its line end, so it splits no list or table."""
    kept, done = [], 0
    for _, start, end in comments:
        line = text.rfind("\n", 0, start) + 1
        if not text[line:start].strip("> \t") and text.startswith("\n", end):
            start, end = line, end + 1
        kept.append(text[done:start])
        done = end
    return "".join([*kept, text[done:]])
