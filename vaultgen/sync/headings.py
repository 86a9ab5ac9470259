"""Finds the generated headings that a user or a plugin has renamed, so that links can follow."""

import re
from collections.abc import Mapping, Sequence

from vaultgen.obsidian.anchors import Heading, find_anchors, find_heading
from vaultgen.sync.pairing import pair_with_mine
from vaultgen.sync.passages import Passage, split_passages

Renamed = Mapping[Heading, str]  # Each generated heading's new name, as a link spells it.

_NOT_IN_A_LINK = re.compile(r"(?:[#^|:\\\[\]\s]|%%)+")


def renamed_headings(generated: str, merged: str) -> Renamed:
    """Each heading of the generated body that has other words in the merged one, with those."""
    olds, news = split_passages(generated), split_passages(merged)
    pairs = {old: place.start for old, place in pair_with_mine(olds, news).items()}
    renamed = {}
    for at, old in enumerate(olds):
        if old.kind == "heading" and (new := _successor(at, olds, news, pairs)):
            was, now = (find_anchors(passage.text).headings[0] for passage in (old, new))
            if find_heading([now], _link_text(was)) is None:
                renamed[was] = _link_text(now)
    return renamed


def follow_headings(subpath: str, renamed: Renamed) -> str:
    """A link's `Heading#Subheading`, with the new name of each part that was renamed."""
    olds, parts = list(renamed), []
    for part in subpath.split("#"):
        at = None if part.startswith("^") else find_heading(olds, part)
        parts.append(part if at is None else renamed[olds[at]])
    return "#".join(parts)


def _successor(
    heading: int, olds: Sequence[Passage], news: Sequence[Passage], pairs: Mapping[int, int]
) -> Passage | None:
    """The heading that this one is paired with, or else a new one above its section's text."""
    for at in range(heading, len(olds)):
        if at > heading and olds[at].kind == "heading":
            break
        if at in pairs:
            above = [j for j in range(pairs[at] + 1) if news[j].kind == "heading"][-1:]
            others = {new for old, new in pairs.items() if old != heading}
            return news[above[0]] if above and above[0] not in others else None
    return None


def _link_text(heading: Heading) -> str:
    """A heading as Obsidian writes it in a link."""
    return _NOT_IN_A_LINK.sub(" ", heading.text).strip()
