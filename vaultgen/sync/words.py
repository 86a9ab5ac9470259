"""Merges the user's and the generator's changes to one passage, word by word.

Wrapping and spacing do not count as changes.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
WORD = re.compile(rf"{NUMBER.pattern}|[^\W\d_][^\W_]*")
_MARKUP = re.compile(r"[=*_~]+")
SPACE = r"[ \t]*+\n[\s>]*|\s+"  # With the quote marks of a line that it begins.
_MARK = r"==|\*\*|__|%%|~~|\$\$|-+|\\[*_#<>~$+.-]|."
_TOKEN = re.compile(rf"\[\[[^\[\]]*\]\]|{WORD.pattern}|{SPACE}|{_MARK}")


class _Edit(NamedTuple):
    """Puts `tokens` in place of the base's tokens from `start` to `end`."""

    start: int
    end: int
    tokens: tuple[str, ...]


def count_words(text: str) -> Counter[str]:
    return Counter(WORD.findall(text))


def mask_numbers(text: str) -> str:
    """The text with 0 for each number."""
    return NUMBER.sub("0", text)


def is_reformatted(base: str, mine: str) -> bool:
    """Whether the two differ only as a formatter would make them."""
    return base == mine or _without_layout(_TOKEN.findall(base)) == _without_layout(
        _TOKEN.findall(mine)
    )


def merge_words(base: str, mine: str, fresh: str) -> str | None:
    """`base` with both the user's changes and the generator's; None if they touch one word."""
    if mine in (base, fresh):
        return fresh
    if fresh == base:
        return mine
    old = _TOKEN.findall(base)
    ours, our_layout = _edits(old, _TOKEN.findall(mine), mask=False)
    theirs, their_layout = _edits(old, _TOKEN.findall(fresh), mask=True)
    typed = {token for edit in ours for token in edit.tokens if token[0].isalnum()}
    applied = []
    for edit in theirs:
        opposing = [other for other in ours if _overlap(other, edit)]
        if edit in ours:
            continue
        if not opposing and not _orphans_markup(edit, ours, old):
            applied.append(edit)
        elif not _was_deleted(edit, opposing) or typed.intersection(old[edit.start : edit.end]):
            return None
    # An edit of words wins over one of layout, and the user's layout over the generator's.
    for layout, opposing, side in (our_layout, applied, ours), (their_layout, ours, applied):
        side += [edit for edit in layout if not any(_touch(edit, other) for other in opposing)]
    # Where both add at one spot, closing markup comes first and a remark or block id last.
    ranked = [(edit, 1) for edit in applied]
    ranked += [(edit, 2 if "".join(edit.tokens)[:1].isspace() else 0) for edit in ours]
    merged, done = [], 0
    for edit, _ in sorted(ranked, key=lambda pair: (pair[0].start, pair[0].end, pair[1])):
        merged += [*old[done : edit.start], *edit.tokens]
        done = edit.end
    return "".join([*merged, *old[done:]])


def _overlap(one: _Edit, other: _Edit) -> bool:
    return one.start < other.end and other.start < one.end


def _touch(one: _Edit, other: _Edit) -> bool:
    return _overlap(one, other) or one[:2] == other[:2]


def _was_deleted(edit: _Edit, opposing: Sequence[_Edit]) -> bool:
    """Whether the user deleted the words that `edit` changes. They then stay deleted."""
    return any(not r.tokens and r.start <= edit.start and edit.end <= r.end for r in opposing)


def _orphans_markup(edit: _Edit, ours: Sequence[_Edit], old: Sequence[str]) -> bool:
    """Whether `edit` deletes the words that the user's footnote or highlight is attached to."""
    if edit.tokens:
        return False
    added = {mark.start: "".join(mark.tokens) for mark in ours if mark.start == mark.end}
    opening, closing = added.get(edit.start, " "), added.get(edit.end, " ")
    opens = not (opening[-1].isspace() or old[edit.start][0].isspace())
    closes = not (closing[0].isspace() or old[edit.end - 1][0].isspace())
    before, after = "".join(old[: edit.start])[-1:], "".join(old[edit.end :])[:1]
    return (
        bool(_MARKUP.fullmatch(opening) and _MARKUP.fullmatch(closing))
        or (opens and not (_MARKUP.fullmatch(opening) and after.strip()))
        or (closes and not (_MARKUP.fullmatch(closing) and before.strip()))
    )


def _plain(token: str) -> str:
    """A token without what formatters vary: space, escapes, a rule's length, `_` for `*`."""
    if token[0].isalnum():
        return token
    if token[0].isspace():
        return ""
    bare = " ".join(token.removeprefix("\\").replace("_", "*").split()) or token
    return "-" if bare[0] == "-" else bare


def _without_layout(tokens: Sequence[str]) -> list[str]:
    return list(filter(None, map(_plain, tokens)))


def _edits(old: list[str], new: list[str], *, mask: bool) -> tuple[list[_Edit], list[_Edit]]:
    """The edits that turn `old` into `new`: those of words, and those of layout alone.

    With `mask`, a number pairs with the number in its place, not with an equal one.
    """
    a, b = ([k for k, token in enumerate(side) if not token[0].isspace()] for side in (old, new))
    keys = (
        ["0" if mask and key[0].isdecimal() else key for key in _without_layout(side)]
        for side in (old, new)
    )
    runs = LCSseq.editops(*keys).as_matching_blocks()
    pairs = [(a[run.a + k], b[run.b + k]) for run in runs for k in range(run.size)]
    cuts = [(0, 0)]
    for i, j in [*pairs, (len(old), len(new))]:
        # The space on either side of a change is not part of it.
        m, n = cuts[-1]
        if m < i and n < j and not _without_layout([old[m], new[n]]):
            cuts.append((m := m + 1, n := n + 1))
        if m < i and n < j and not _without_layout([old[i - 1], new[j - 1]]):
            cuts.append((i - 1, j - 1))
        cuts += [(i, j), (i + 1, j + 1)]
    words: list[_Edit] = []
    layout: list[_Edit] = []
    for (m, n), (i, j) in pairwise(cuts):
        if old[m:i] != new[n:j]:
            side = layout if _without_layout(old[m:i]) == _without_layout(new[n:j]) else words
            side.append(_Edit(m, i, tuple(new[n:j])))
    return words, layout
