"""Templates wrap their prose; in Obsidian a paragraph is one line."""

import re

_ITEM = re.compile(r"\s*([-*]|\d+\.) ")
_FENCE = re.compile(r"`{3,}|\$\$$")
_KEEPS_ITS_LINES = ("|", ">", "#", "![[", "$$")


def reflow(text: str) -> str:
    """Joins the lines of each paragraph and list item, and leaves one blank line between blocks."""
    lines: list[str] = []
    fence, block = "", ""
    for line in text.split("\n"):
        bare = line.strip()
        if fence:
            lines.append(line.rstrip())
            fence = "" if bare == fence else fence
        elif not bare:
            lines += [""] if lines and lines[-1] else []
            block = ""
        elif opening := _FENCE.match(bare):
            lines.append(bare)
            fence, block = opening[0], ""
        elif _stands_alone(bare, in_block=bool(block)):
            lines.append(bare)
            block = ""
        elif block != "paragraph" and _ITEM.match(line):
            lines.append(line.rstrip())
            block = "list"
        elif block:
            lines[-1] += bare if re.match(r"[,.;:)](\s|$)", bare) else f" {bare}"
        else:
            lines.append(bare)
            block = "paragraph"
    return "\n".join(lines).strip("\n")


def _stands_alone(line: str, in_block: bool) -> bool:
    if line.startswith("^"):  # A block id ends its paragraph, but follows a table on its own line.
        return not in_block
    return line == "?" or line.startswith(_KEEPS_ITS_LINES)  # "?" divides a flashcard.


def quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))
