"""Finds what became of each generated passage, in the fresh note and in the user's.

Passages are compared by their words alone. Equal ones are found by hashing, so only those that
somebody changed are ever compared with one another.
"""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise

from rapidfuzz import process
from rapidfuzz.distance import Indel, LCSseq

from vaultgen.sync.passages import (
    Passage,
    Wording,
    Words,
    generated_wordings,
    masked,
    typed_wordings,
)
from vaultgen.sync.words import NUMBER

_ALIKE = 0.4  # The share of their words that two passages have in common, where one was expected.
_SAME = 0.7  # The share that is needed anywhere else.
_FEW_WORDS = 3  # A passage with fewer is recognised only by its neighbours.
_LOG_LINES = 5  # So many sentences that differ only in their numbers are taken for a log.


def pair_with_fresh(
    base: Sequence[Passage], fresh: Sequence[Passage], titles: Mapping[str, str]
) -> dict[int, int]:
    """For each passage of the base that is still generated, its index in `fresh`."""
    return _Pairing(
        generated_wordings(base, titles), generated_wordings(fresh, {}), by_user=False
    ).run()


def pair_with_mine(base: Sequence[Passage], mine: Sequence[Passage]) -> dict[int, range]:
    """For each passage of the base that the user kept, the passages that now hold it.

    Two passages that the user joined get the same range.
    """
    pairing = _Pairing(typed_wordings(base), typed_wordings(mine), by_user=True)
    pairing.run()
    return pairing.with_splits_and_joins()


def longest_ordered(pairs: Mapping[int, int]) -> set[int]:
    """The largest set of keys whose values rise with them: the passages that were not moved."""
    ends: list[int] = []  # By length, the last key of the rising chain that ends lowest.
    before: dict[int, int | None] = {}
    for key in sorted(pairs):
        length = bisect_left(ends, pairs[key], key=pairs.__getitem__)
        before[key] = ends[length - 1] if length else None
        ends[length : length + 1] = [key]
    chain, last = set(), ends[-1] if ends else None
    while last is not None:
        chain.add(last)
        last = before[last]
    return chain


class _Pairing:
    """Pairs old passages with new ones. `i` is an index into the old, and `j` into the new."""

    def __init__(self, old: Sequence[Wording], new: Sequence[Wording], *, by_user: bool) -> None:
        self.old, self.new, self.by_user = old, new, by_user
        self.pairs: dict[int, int] = {}
        self.free = set(range(len(new)))
        self.known = Counter(wording.key for wording in old)
        self.equals: dict[Hashable, list[int]] = defaultdict(list)
        for j, wording in enumerate(new):
            self.equals[wording.key].append(j)
        # What the user introduces with a colon is a copy, if there is another to choose.
        self.introduced = {
            after.passage.group
            for label, after in pairwise(new)
            if by_user and label.passage.text.rstrip("*_=")[-1:] == ":"
            if label.key not in self.known and label.passage.group != after.passage.group
        }

    def run(self) -> dict[int, int]:
        """Pairs by the surest evidence first, and returns each paired `i` with its `j`."""
        unique = {
            i: self.equals[old.key][0]
            for i, old in enumerate(self.old)
            if self.known[old.key] == 1 == len(self.equals[old.key])
        }
        for i in longest_ordered(unique):
            self._pair(i, unique[i])
        self._follow_neighbours()
        self._pair_best(self._gaps(), self._is_reworded)
        distinct = [
            i
            for i in self._unpaired()
            if len(self.old[i].words) >= _FEW_WORDS or self.known[self.old[i].key] == 1
        ]
        self._pair_best([(distinct, range(len(self.new)))], self._is_same)
        self._pair_best(self._gaps(), self._is_alike)
        if self.by_user:
            self._pair_best(self._moved_gaps(), self._is_alike)
            self._pair_best([(self._unpaired(), range(len(self.new)))], self._gives_the_same_result)
        else:
            self._pair_rewritten()
        return self.pairs

    def with_splits_and_joins(self) -> dict[int, range]:
        """Widens each changed pair to the neighbours, on either side, that hold its other words."""
        places = {i: range(j, j + 1) for i, j in self.pairs.items()}
        left = set(self._unpaired())
        for i, j in sorted(self.pairs.items()):
            if self.old[i].key != self.new[j].key:
                olds, news = range(i, i + 1), places[i]
                for step in (1, -1):
                    news = _widen(self.new, news, step, self.free.__contains__, self.old[i].words)
                words = _words(self.new, news)
                for step in (1, -1):
                    olds = _widen(self.old, olds, step, left.__contains__, words)
                self.free -= set(news)
                left -= set(olds)
                places |= dict.fromkeys(olds, news)
        self.pairs = {i: place[0] for i, place in places.items()}
        return places | self._pair_rewritten()

    def _pair(self, i: int, j: int) -> None:
        if i in self.pairs:
            self.free.add(self.pairs[i])
        self.pairs[i] = j
        self.free.remove(j)

    def _gaps(self) -> Iterator[tuple[list[int], range]]:
        """Each stretch of unpaired old passages, with the new ones between the same neighbours."""
        kept = [(i, self.pairs[i]) for i in sorted(longest_ordered(self.pairs))]
        for (i, j), (i_end, j_end) in pairwise([(-1, -1), *kept, (len(self.old), len(self.new))]):
            if olds := [k for k in range(i + 1, i_end) if k not in self.pairs]:
                yield olds, range(j + 1, j_end)

    def _moved_gaps(self) -> Iterator[tuple[list[int], range]]:
        """Like `_gaps`, inside moved text: between two neighbours, or before a block id."""
        for (i, j), (i_end, j_end) in pairwise([(-1, -1), *sorted(self.pairs.items())]):
            start = j_end
            while start - 1 in self.free:
                start -= 1
            olds = list(range(i + 1, i_end))
            if olds and start == j + 1:
                yield olds, range(start, j_end)
            elif olds and self.old[i_end].subject == "id":
                block = self.new[j_end].passage.block
                start += sum(self.new[k].passage.block != block for k in range(start, j_end))
                yield olds, range(start, j_end)

    def _unpaired(self) -> list[int]:
        return [i for i in range(len(self.old)) if i not in self.pairs]

    def _follow_neighbours(self) -> None:
        """Pairs passages that stand beside a paired neighbour, which tells original from copy."""
        for i, old in enumerate(self.old):
            j = self.pairs.get(i - 1, -2 if i else -1) + 1
            if j in self.free:
                # An original that the user has touched goes before its untouched copy.
                touched = self.by_user and self.new[j].key not in self.known
                touched = touched and self._is_same(i, j) and self._is_reworded(i, j)
                if (old.key == self.new[j].key and i not in self.pairs) or touched:
                    self._pair(i, j)
        for i in reversed(range(len(self.old) - 1)):
            j = self.pairs.get(i + 1, 0) - 1
            if j in self.free and self.old[i].key == self.new[j].key:
                one, after = self.old[i].passage, self.old[i + 1].passage
                together = one.group == after.group and after.kind != "id"
                if together or not (i in self.pairs or self._is_introduced(j)):
                    self._pair(i, j)

    def _pair_best(
        self, gaps: Iterable[tuple[list[int], range]], fits: Callable[[int, int], bool]
    ) -> None:
        """Pairs within each gap: the most similar first, and of equals the first in the note."""
        for olds, news in gaps:
            changed: dict[Hashable, dict[int, Words]] = defaultdict(dict)
            for j in filter(self.free.__contains__, news):
                if self.new[j].key not in self.known:
                    changed[self.new[j].subject][j] = self.new[j].words
            ranked = []
            for i in olds:
                old, equals = self.old[i], self.equals[self.old[i].key]
                nearby = equals[bisect_left(equals, news.start) : bisect_left(equals, news.stop)]
                ranked += [(0.0, self._is_introduced(j), i, j) for j in nearby]
                alike = process.extract(
                    old.words, changed[old.subject], scorer=Indel.normalized_distance
                )
                ranked += [(distance, True, i, j) for _, distance, j in alike if fits(i, j)]
            for _, _, i, j in sorted(ranked):
                if i not in self.pairs and j in self.free:
                    self._pair(i, j)
        self._follow_neighbours()

    def _pair_rewritten(self) -> dict[int, range]:
        """Pairs a block with one that stands in its very place and is not much longer."""
        rewritten: dict[int, range] = {}
        for olds, gap in self._gaps():
            news = [j for j in gap if j in self.free and self.new[j].passage.kind != "tag"]
            sides = [self.old[i] for i in olds], [self.new[j] for j in news]
            kinds = {(wording.passage.kind, wording.subject) for side in sides for wording in side}
            kinds -= {("id", "id")} if len(olds) > 1 else set()
            if len(kinds) > 1 or any(len({r.passage.block for r in side}) != 1 for side in sides):
                continue
            was, now = (sum(len(wording.words) for wording in side) for side in sides)
            unbroken = all(run[-1] - run[0] < len(run) for run in (olds, news))
            if not self.by_user:
                self.pairs |= dict(zip(olds, news, strict=False))
            elif unbroken and now <= 2 * was + _FEW_WORDS and not sides[0][0].passage.cells:
                rewritten |= dict.fromkeys(olds, range(news[0], news[-1] + 1))
        return rewritten

    def _is_introduced(self, j: int) -> bool:
        return self.new[j].passage.group in self.introduced

    def _is_reworded(self, i: int, j: int) -> bool:
        """Whether `j` is so like `i` that an equal passage elsewhere must be a copy."""
        old, new = _numbers(self.old[i]), _numbers(self.new[j])
        return old <= new and self._similarity(i, j) >= (_ALIKE if old and self.by_user else _SAME)

    def _gives_the_same_result(self, i: int, j: int) -> bool:
        old, new = self.old[i].words, self.new[j].words
        alike = _share_a_result(old, new) and Indel.normalized_similarity(old, new) >= _ALIKE
        return alike and not self._is_log_line(j)

    def _is_log_line(self, j: int) -> bool:
        """Whether `j` is one of many sentences that differ only in their numbers.

        Among those, as in a pasted log, any number may turn up by chance.
        """
        typed = self.by_user and self.new[j].passage.kind == "paragraph"
        return typed and self._masked_counts[masked(self.new[j].words)] >= _LOG_LINES

    @cached_property
    def _masked_counts(self) -> Counter[Words]:
        return Counter(masked(wording.words) for wording in self.new)

    def _is_same(self, i: int, j: int) -> bool:
        """Whether `j` is `i`, wherever it stands. With other numbers it is the user's copy."""
        old, new = _numbers(self.old[i]), _numbers(self.new[j])
        alike = (old <= new or new <= old) and self._similarity(i, j) >= _SAME
        return alike and not self._is_log_line(j)

    def _is_alike(self, i: int, j: int) -> bool:
        old, new = self.old[i].words, self.new[j].words
        return self._similarity(i, j) >= _ALIKE or _share_a_result(old, new)

    def _similarity(self, i: int, j: int) -> float:
        old, new = self.old[i], self.new[j]
        if old.subject != new.subject or not old.words:
            return 0
        short, long = sorted((old.words, new.words), key=len)
        most = len(short) >= max(_FEW_WORDS, _ALIKE * len(old.words))
        quoted = self.by_user and most and " ".join(short) in " ".join(long)
        named = not self.by_user and old.passage.kind in ("row", "card")
        return max(_SAME * (quoted or named), Indel.normalized_similarity(old.words, new.words))


def _numbers(wording: Wording) -> set[str]:
    return set(filter(NUMBER.fullmatch, wording.words))


def _share_a_result(one: Words, other: Words) -> bool:
    """Whether both hold the same decimal number, which seldom happens by chance."""
    return any("." in word for word in set(one).intersection(other))


def _words(wordings: Sequence[Wording], span: range) -> Words:
    return tuple(word for k in span for word in wordings[k].words)


def _widen(
    wordings: Sequence[Wording], span: range, step: int, is_free: Callable[[int], bool], to: Words
) -> range:
    """Extends `span` in direction `step` over unpaired passages that hold more words of `to`."""
    edge = k = span[-1] if step > 0 else span[0]
    matched = LCSseq.similarity(to, _words(wordings, span))
    while matched < len(to) and abs(k - edge) <= _FEW_WORDS:
        k += step
        if not (0 <= k < len(wordings) and is_free(k)) or wordings[k].subject == "conflict":
            break
        wider = range(min(span.start, k), max(span.stop, k + 1))
        now, own = LCSseq.similarity(to, _words(wordings, wider)), wordings[k].words
        enough = 1 if _share_a_result(to, own) else min(_FEW_WORDS, _ALIKE * len(own))
        if 0 < enough <= min(now - matched, LCSseq.similarity(to, own)):
            span, edge, matched = wider, k, now
    return span
