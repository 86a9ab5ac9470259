"""Removes comments before anything else sees a note."""

from vaultgen.obsidian.regions import find_regions


def strip_comments(text: str) -> str:
    """A comment on lines of its own goes with its line end, so it splits no list or table."""
    if "%%" not in text and "<!--" not in text:
        return text
    kept, done = [], 0
    for kind, start, end in find_regions(text):
        if kind != "comment":
            continue
        line = text.rfind("\n", 0, start) + 1
        if not text[line:start].strip("> \t") and text.startswith("\n", end):
            start, end = line, end + 1
        kept.append(text[done:start])
        done = end
    return "".join([*kept, text[done:]])


def unclosed_comment_line(text: str) -> int | None:
    """The line from which a comment that is never closed hides the rest."""
    regions = find_regions(text) if "%%" in text or "<!--" in text else []
    if regions and regions[-1].kind == "comment":
        _, start, end = regions[-1]
        if not text.endswith(("%%", "-->"), start + 2, end):
            return text.count("\n", 0, start) + 1
    return None
