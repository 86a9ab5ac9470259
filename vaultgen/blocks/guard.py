"""The check before each write. It reads lines and checksums, and uses nothing of the parse."""

import re
from collections import Counter
from itertools import groupby

from vaultgen.obsidian import live
from vaultgen.obsidian.live import MARK, is_blank, margin
from vaultgen.sync.conflicts import CONFLICT_TITLE

_CALLOUT_TYPE = re.compile(r"\[![^\]]*\][-+]?")


def changes_only_output(before: str, after: str) -> bool:
    """Whether all that the user typed is there, byte for byte, and nothing new stands among it."""
    if before.endswith(("\r", "\n")) != after.endswith(("\r", "\n")) and after:
        return False
    old, new = (live.split_lines(live.in_braces(text)) for text in (before, after))
    return _keeps_lines(old, new) and _keeps_words(before, after) and _adds_only_output(old, new)


def _keeps_lines(old: list[str], new: list[str]) -> bool:
    """Only callouts' titles, generated lines and the blank lines beside them may go."""
    ours = live.generated_lines(old) | {at for at, line in enumerate(old) if MARK.search(line)}
    may_go = set()
    for _, group in groupby(range(len(old)), lambda at: at in ours or is_blank(old[at])):
        run = set(group)
        may_go |= run if run & ours else set()
    remaining = iter(new)
    return all(
        any(_is_same(line, other) for other in remaining)
        for at, line in enumerate(old)
        if at not in may_go
    )


def _is_same(line: str, other: str) -> bool:
    """The last line of a note may have no end, and another line may become the last."""
    return line == other or line.rstrip("\r\n") == other or line == other.rstrip("\r\n")


def _keeps_words(before: str, after: str) -> bool:
    """Of what was typed in a span or a callout's title, which cannot stay in its place."""
    lines = live.split_lines(before)
    ours = live.generated_lines(lines)
    titles = (line for at, line in enumerate(lines) if at not in ours and MARK.search(line))
    typed = [_CALLOUT_TYPE.sub("", MARK.sub("", title), 1) for title in titles]
    typed += live.typed_values(before).values()
    return all(word in after for text in typed for word in re.findall(r"[^\s>]+", text))


def _adds_only_output(old: list[str], new: list[str]) -> bool:
    known, ours, set_aside = Counter(map(str.rstrip, old)), live.generated_lines(new), False
    for at, line in enumerate(new):
        set_aside = CONFLICT_TITLE in line or (set_aside and ">" in margin(line))
        if not (at in ours or set_aside or is_blank(line)):
            known[line.rstrip()] -= 1
    return min(known.values(), default=0) >= 0
