"""Merges two people's changes to one line, word by word."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
WORD = re.compile(rf"{NUMBER.pattern}|[^\W\d_][^\W_]*")
_MARKUP = re.compile(r"[=*_~]+")
_SENTENCE_END = re.compile(r"(?<=[.?!]) ")
_TOKEN = re.compile(rf"\[\[[^\[\]\n]*\]\]|{WORD.pattern}|\s+|==|\*\*|%%|~~|\$\$|.")


class _Edit(NamedTuple):
    """Puts `tokens` in place of the base's tokens from `start` to `end`."""

    start: int
    end: int
    tokens: tuple[str, ...]


def count_words(text: str) -> Counter[str]:
    return Counter(WORD.findall(text))


def renumbered(base: str, fresh: str) -> dict[str, str]:
    """Each sentence of `base` that `fresh` repeats with other numbers, and what it becomes."""
    olds, news = (_SENTENCE_END.split(text.strip("*")) for text in (base, fresh))
    changed = {}
    for old in olds:
        alike = [new for new in news if NUMBER.sub("0", new) == NUMBER.sub("0", old)]
        if len(alike) == 1 and alike != [old]:
            changed[old] = alike[0]
    return changed


def merge_words(base: str, mine: str, fresh: str) -> str | None:
    """`base` with both the user's changes and the generator's; None if they touch one word."""
    if mine in (base, fresh):
        return fresh
    if fresh == base:
        return mine
    old = _TOKEN.findall(base)
    ours = _edits(old, _TOKEN.findall(mine), by_shape=False)
    typed = {token for edit in ours for token in edit.tokens if token[0].isalnum()}
    theirs = []
    for edit in _edits(old, _TOKEN.findall(fresh), by_shape=True):
        rivals = [rival for rival in ours if _overlap(rival, edit)]
        if edit in ours:
            continue
        if not rivals and not _strands(edit, ours, old):
            theirs.append(edit)
        elif not _was_cut(edit, rivals) or typed.intersection(old[edit.start : edit.end]):
            return None
    # Where both add at one spot, closing markup comes first and a remark or block id last.
    ranked = [(edit, 1) for edit in theirs]
    ranked += [(edit, 2 if "".join(edit.tokens)[:1].isspace() else 0) for edit in ours]
    merged, done = [], 0
    for edit, _ in sorted(ranked, key=lambda pair: (pair[0].start, pair[0].end, pair[1])):
        merged += [*old[done : edit.start], *edit.tokens]
        done = edit.end
    return "".join([*merged, *old[done:]])


def _overlap(one: _Edit, other: _Edit) -> bool:
    return one.start < other.end and other.start < one.end


def _was_cut(edit: _Edit, rivals: Sequence[_Edit]) -> bool:
    """Whether the user deleted the words that `edit` changes. They then stay deleted."""
    return any(not r.tokens and r.start <= edit.start and edit.end <= r.end for r in rivals)


def _strands(edit: _Edit, ours: Sequence[_Edit], old: Sequence[str]) -> bool:
    """Whether `edit` deletes the words that a footnote clings to, or leaves a bare `==`."""
    if edit.tokens:
        return False
    added = {mark.start: "".join(mark.tokens) for mark in ours if mark.start == mark.end}
    opening, closing = added.get(edit.start, " "), added.get(edit.end, " ")
    opens = not (opening[-1].isspace() or old[edit.start].isspace())
    closes = not (closing[0].isspace() or old[edit.end - 1].isspace())
    before, after = "".join(old[: edit.start])[-1:], "".join(old[edit.end :])[:1]
    return (
        bool(_MARKUP.fullmatch(opening) and _MARKUP.fullmatch(closing))
        or (opens and not (_MARKUP.fullmatch(opening) and after.strip()))
        or (closes and not (_MARKUP.fullmatch(closing) and before.strip()))
    )


def _edits(old: list[str], new: list[str], *, by_shape: bool) -> list[_Edit]:
    """With `by_shape`, a number pairs with the number in its place, not with its equal."""
    a, b = (
        ["0" if by_shape and token[0].isdecimal() else token for token in tokens]
        for tokens in (old, new)
    )
    edits: list[_Edit] = []
    i = j = 0
    for next_i, next_j in [*_pairs(a, b), (len(a), len(b))]:
        if next_i < len(a) and old[next_i] != new[next_j]:
            continue
        if (i, j) != (next_i, next_j):
            edit = _Edit(i, next_i, tuple(new[j:next_j]))
            last = edits[-1] if edits else None
            # A space that happens to match does not split a rewritten phrase in two.
            if last and last.start < last.end == i - 1 and i < next_i and old[last.end].isspace():
                edit = _Edit(edits.pop().start, next_i, (*last.tokens, old[last.end], *edit.tokens))
            edits.append(edit)
        i, j = next_i + 1, next_j + 1
    return edits


def _pairs(a: list[str], b: list[str]) -> list[tuple[int, int]]:
    """Equal tokens, in order. The common ends come first, so a quoted phrase is not mistaken."""
    size, head, tail = min(len(a), len(b)), 0, 0
    while head < size and a[head] == b[head]:
        head += 1
    while head + tail < size and a[-1 - tail] == b[-1 - tail]:
        tail += 1
    middle = SequenceMatcher(None, a[head : len(a) - tail], b[head : len(b) - tail], autojunk=False)
    runs = [(head + i, head + j, length) for i, j, length in middle.get_matching_blocks()]
    runs = [(0, 0, head), *runs, (len(a) - tail, len(b) - tail, tail)]
    return [(i + step, j + step) for i, j, length in runs for step in range(length)]
