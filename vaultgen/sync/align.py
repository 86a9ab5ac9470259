"""Finds what became of each generated line, in the user's note and in the newly generated one.

Lines are paired by identity, not by position, so that a remark follows its table row when the
ranking changes, and a review date follows its flashcard.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from vaultgen.sync.lines import LIST_ITEM, Line, join_lines
from vaultgen.sync.words import NUMBER, WORD, count_words

_ALIKE_NEARBY = 0.4
_ALIKE_ELSEWHERE = 0.7
_FEW_WORDS = 4
_SPLIT_REACH = 4
_LETTER = re.compile(r"[^\W\d_]")
_HEADING = re.compile(r"#+ ")
_LINK = re.compile(r"(?<!!)\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")


def align_fresh(
    base: Sequence[Line], fresh: Sequence[Line], titles: Mapping[str, str]
) -> dict[int, int]:
    """Index in `base` -> index in `fresh`, for the lines that are still generated."""
    old, new = [_as_read(line, titles) for line in base], [_as_read(line, {}) for line in fresh]
    return _Alignment(old, new, by_user=False).run()


def align_mine(base: Sequence[Line], mine: Sequence[Line]) -> tuple[list[Line], dict[int, int]]:
    """The user's lines, cut and joined to match the generated paragraphs, and the pairs."""
    lines = _cut_joined_paragraphs(base, mine)
    pairs = _Alignment(base, lines, by_user=True).run()
    if followers := _split_paragraphs(base, lines, pairs):
        lines = join_lines(lines, followers)
        pairs = _Alignment(base, lines, by_user=True).run()
    return lines, pairs


def _as_read(line: Line, titles: Mapping[str, str]) -> Line:
    """Links as they read, wherever their notes went, and with new titles in place of old ones."""
    text = _LINK.sub(lambda link: titles.get(link[1], link[1].replace("#", " > ")), line.text)
    if heading := _HEADING.match(text):
        text = heading[0] + titles.get(text[heading.end() :], text[heading.end() :])
    return replace(line, text=text)


def _wording(line: Line) -> str:
    return line.plain.strip()


def _shape(line: Line) -> str:
    """Equal for two lines that say the same of the same thing, with other numbers."""
    return _subject(line) + NUMBER.sub("0", _wording(line))


def _subject(line: Line) -> str:
    """The part that names a row, a flashcard or a list item."""
    if line.kind == "row":
        cells = line.cells
        return next((cell for cell in cells if _LETTER.search(cell)), "".join(cells[:1]))
    if line.kind != "text":
        return ""
    if "::" in line.text:
        return line.text.partition("::")[0]
    if LIST_ITEM.match(line.text) and ":" in line.text:
        return line.text.partition(":")[0]
    return line.text if line.text.endswith("?") else ""


def _features(line: Line) -> Counter[str]:
    """Numbers count for less than words, since they are what changes."""
    features: Counter[str] = Counter()
    for word in WORD.findall(line.text.lower()):
        features[word] += 1 if word[0].isdigit() else 3
    if subject := " ".join(WORD.findall(_subject(line))):
        features[f"subject {subject}"] = 6
    return features


def _is_filler(lines: Sequence[Line], index: int) -> bool:
    """A line such as `$$`, `>` or `?`, which only its neighbours can identify."""
    return lines[index].span == index or not WORD.search(lines[index].text)


class _Unpaired(NamedTuple):
    at: int
    line: Line
    gap: int  # which stretch between equal lines it is in
    place: int  # within that stretch
    key: str
    features: Counter[str]


class _Alignment:
    def __init__(self, base: Sequence[Line], other: Sequence[Line], *, by_user: bool) -> None:
        self.base, self.other, self.by_user = base, other, by_user
        self.key = _wording if by_user else _shape
        self.pairs: dict[int, int] = {}
        self.taken = {j for j, line in enumerate(other) if line.kind == "conflict"}
        heads = {line.block: line for line in reversed(base)}
        # A card is known by its question alone, or its reviews would pass to another card.
        self.cards = {b for b, head in heads.items() if head.text.endswith("?") and not by_user}

    def run(self) -> dict[int, int]:
        gaps = self._pair_equal()
        self._pair_alike(gaps, heads=True)
        self._pair_alike(gaps, heads=False)
        for olds, news in gaps:
            self._pair_rewritten(*self._free(olds, news))
        self._pair_fillers()
        return self.pairs

    def _pair(self, i: int, j: int) -> None:
        if i not in self.pairs and j not in self.taken:
            self.pairs[i] = j
            self.taken.add(j)

    def _free(self, olds: list[int], news: list[int]) -> tuple[list[int], list[int]]:
        return [i for i in olds if i not in self.pairs], [j for j in news if j not in self.taken]

    def _keys(self, lines: Sequence[Line], indices: list[int]) -> list[tuple[str, str]]:
        """A line goes with its block's first, as two cards or tables may hold equal lines."""
        heads: dict[int, str] = {}
        keys = [self.key(lines[index]) for index in indices]
        return [
            (heads.setdefault(lines[index].block, key), key)
            for index, key in zip(indices, keys, strict=True)
        ]

    def _pair_equal(self) -> list[tuple[list[int], list[int]]]:
        """Pairs equal lines that kept their order, and gives the stretches between them."""
        olds, news = self._free(
            [i for i in range(len(self.base)) if not _is_filler(self.base, i)],
            [j for j in range(len(self.other)) if not _is_filler(self.other, j)],
        )
        keys = self._keys(self.base, olds), self._keys(self.other, news)
        gaps = []
        for tag, i, i_end, j, j_end in SequenceMatcher(None, *keys, autojunk=False).get_opcodes():
            if tag == "equal":
                for pair in zip(olds[i:i_end], news[j:j_end], strict=True):
                    self._pair(*pair)
            else:
                gaps.append((olds[i:i_end], news[j:j_end]))
        return gaps

    def _pair_alike(self, gaps: list[tuple[list[int], list[int]]], *, heads: bool) -> None:
        """Pairs the most alike first. The first lines of blocks go ahead, and guide the rest."""
        linked = self._linked_blocks()
        free = [self._free(*gap) for gap in gaps]
        news = list(self._describe(self.other, [gap[1] for gap in free]))
        candidates = []
        for old in self._describe(self.base, [gap[0] for gap in free]):
            if heads and old.at and self.base[old.at - 1].block == old.line.block:
                continue
            in_card = old.line.block in self.cards
            for new in news:
                same_block = (old.line.block, new.line.block) in linked
                if in_card and not (heads or same_block):
                    continue
                near = same_block or (old.gap == new.gap and not in_card)
                score = 1.0 if old.key == new.key else _likeness(old.features, new.features, near)
                if score and self._may_pair(old.line, new.line):
                    rank = score + 0.3 * same_block + 0.1 * near
                    candidates.append((-rank, abs(old.place - new.place), old.at, new.at))
        for *_, i, j in sorted(candidates):
            self._pair(i, j)

    def _linked_blocks(self) -> set[tuple[int, int]]:
        return {(self.base[i].block, self.other[j].block) for i, j in self.pairs.items()}

    def _may_pair(self, old: Line, new: Line) -> bool:
        """A generated row about something else is another row, however alike its numbers."""
        if "row" not in (old.kind, new.kind):
            return True
        subjects = {NUMBER.sub("0", _subject(line)).strip("*") for line in (old, new)}
        return old.kind == new.kind and (self.by_user or len(subjects) == 1)

    def _describe(self, lines: Sequence[Line], gaps: list[list[int]]) -> Iterator[_Unpaired]:
        for gap, indices in enumerate(gaps):
            for place, at in enumerate(indices):
                yield _Unpaired(
                    at, lines[at], gap, place, self.key(lines[at]), _features(lines[at])
                )

    def _pair_rewritten(self, olds: list[int], news: list[int]) -> None:
        """Pairs lines that share little more than their place."""
        if not self.by_user and any(_HEADING.match(self.base[i].text) for i in olds[:-1]):
            return  # a section is gone, and what stands in its place is about something else
        for kind in ("text", "math", "code", "row"):
            before = [i for i in olds if self.base[i].kind == kind]
            after = [j for j in news if self.other[j].kind == kind]
            for i, j in zip(before, after, strict=False):
                blocks = self.base[i].block, self.other[j].block
                if blocks[0] in self.cards and blocks not in self._linked_blocks():
                    continue
                if self.by_user or (len(before) == len(after) and not _subject(self.base[i])):
                    self._pair(i, j)

    def _pair_fillers(self) -> None:
        """A fence's opening line goes with what follows it, any other with what precedes it."""
        fillers = [i for i in range(len(self.base)) if _is_filler(self.base, i)]
        if not self.by_user:  # the `?` of a card that is gone is not that of a new card
            worded = {line.block for i, line in enumerate(self.base) if i not in fillers}
            gone = worded - {self.base[i].block for i in self.pairs}
            fillers = [i for i in fillers if self.base[i].block not in gone]
        for i in reversed(fillers):
            if self.base[i].span == i:
                self._pair_beside(i, -1)
        for i in fillers:
            self._pair_beside(i, 1)

    def _pair_beside(self, i: int, step: int) -> None:
        neighbour = i - step
        while 0 <= neighbour < len(self.base) and neighbour not in self.pairs:
            neighbour -= step
        j = self.pairs.get(neighbour, -1 if step > 0 else len(self.other)) + step
        wanted = _wording(self.base[i]), self.base[i].span == i
        while 0 <= j < len(self.other) and i not in self.pairs:
            if j not in self.taken:
                if (_wording(self.other[j]), self.other[j].span == j) == wanted:
                    self._pair(i, j)
            elif self.other[j].kind != "conflict":
                break
            j += step


def _likeness(old: Counter[str], new: Counter[str], near: bool) -> float:
    """From 0 to 1, and 0 where it is too little to go by."""
    shared = (old & new).total()
    if not shared:
        return 0.0
    dice = 2 * shared / (old.total() + new.total())
    if not near:
        return dice if dice >= _ALIKE_ELSEWHERE and len(old) >= _FEW_WORDS else 0.0
    score = (dice + shared / min(old.total(), new.total())) / 2
    return score if score >= _ALIKE_NEARBY else 0.0


def _split_paragraphs(
    base: Sequence[Line], mine: Sequence[Line], pairs: Mapping[int, int]
) -> set[int]:
    """The lines that continue a paragraph which the user broke in several."""
    followers: set[int] = set()
    taken = set(pairs.values())
    for i, j in pairs.items():
        if base[i].kind != "text" or base[i].text == mine[j].text:
            continue
        missing = count_words(base[i].text) - count_words(mine[j].text)
        for step in (1, -1):
            edge = j
            for k in range(j + step, len(mine) if step > 0 else -1, step):
                if abs(k - edge) > _SPLIT_REACH or k in taken or mine[k].kind == "conflict":
                    break
                words = count_words(mine[k].text)
                found = (words & missing).total()
                if mine[k].kind == "text" and found >= max(2, 0.6 * words.total()):
                    missing, edge = missing - words, k
                    followers.update(range(min(j, k) + 1, max(j, k) + 1))
                    taken.update(range(min(j, k), max(j, k) + 1))
    return followers


def _cut_joined_paragraphs(base: Sequence[Line], mine: Sequence[Line]) -> list[Line]:
    """Parts a line where the user ran one generated paragraph on into the next."""
    present = {line.text for line in mine}
    gone = [line for line in base if line.kind == "text" and line.text not in present]
    lines: list[Line] = []
    for index, line in enumerate(mine):
        if line.span is not None:
            line = replace(line, span=line.span + len(lines) - index)
        held = [old.text for old in gone if old.text in line.text and line.kind == "text"]
        held = [text for text in held if count_words(text).total() >= _FEW_WORDS]
        for text in sorted(held, key=line.text.index)[1:]:
            head, found, tail = line.text.partition(text)
            if found and head.strip() and "%%" not in head:
                lines.append(replace(line, text=head.rstrip()))
                line = replace(line, text=text + tail, gap=head[len(head.rstrip()) :])
        lines.append(line)
    return lines
