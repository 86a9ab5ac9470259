"""Templates wrap their prose; in Obsidian a paragraph is one line."""

import re
from functools import lru_cache

from vaultgen.obsidian.blocks import read_blocks, walk

_CLINGS = re.compile(r"[,.;:)](\s|$)")
_ONE = re.compile(r"(?<=\S\n)1(?=[.)] )")


@lru_cache(maxsize=2048)  # Under `--watch`, most texts are those of the last build.
def reflow(text: str) -> str:
    """Joins the lines of each paragraph and list item, and leaves one blank line between blocks."""
    lines = text.split("\n")
    verbatim, wrapped = set[int](), set[int]()
    # A sentence may end in a computed 1 just after a line break, which must not start a list.
    for top in read_blocks(_ONE.sub("x", text)) if len(lines) > 1 else ():
        for block in () if top.kind == "quote" else walk([top]):
            if block.kind in ("fence", "math", "item"):
                end = block.first + 1 if block.kind == "item" else block.end
                verbatim.update(range(block.first, end))
            elif block.kind == "paragraph":
                has_id = "".join(lines[block.end : block.end + 1]).lstrip().startswith("^")
                wrapped.update(range(block.first + 1, block.end + has_id))
    kept: list[str] = []
    for number, line in enumerate(lines):
        bare = line.strip()
        if number in wrapped and "?" not in (bare, kept[-1]):  # "?" divides a flashcard.
            kept[-1] += bare if _CLINGS.match(bare) else f" {bare}"
        elif number in verbatim:
            kept.append(line.rstrip())
        elif bare or (kept and kept[-1]):
            kept.append(bare)
    return "\n".join(kept).strip("\n")


def quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n"))
