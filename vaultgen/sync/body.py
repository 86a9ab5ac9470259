"""Merges a note's body: what was last generated, what is there now, what is newly generated.

The user's note is cut into pieces. Each generated one is updated in the user's own wording, and
all are then sorted into the fresh note's order. docs/architecture.md says why that is right.
"""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from vaultgen.sync.conflicts import Comments, add_callouts
from vaultgen.sync.pairing import in_order, pair_with_fresh, pair_with_mine
from vaultgen.sync.passages import PLACE, Passage, bridge, cut, place_marks, stretch
from vaultgen.sync.words import is_reformatted, merge_words

_BLANK = "\n\n"
_MARGIN = re.compile(r"\n([> \t]+)\Z")
_CAPTION = re.compile(r"^\*([^*\s].*)\*$", re.M)


class Merged(NamedTuple):
    text: str
    conflicts: int


@dataclass(eq=False, slots=True)
class _Piece:
    text: str
    passage: Passage  # Its first, in the user's note or else in the fresh one.
    olds: Sequence[int] = ()  # The passages of the base that it stands for,
    news: Sequence[int] = ()  # and those of the fresh note.
    in_place: bool = False  # Generated, and neither moved nor commented out by the user.
    rank: tuple[int, int, int] = (0, 0, 0)  # The fresh passage it hangs on, its run, its place.
    gap: str | None = None  # As the user has it. None for a piece that the merge puts in.
    version: str = ""  # The user's, after a conflict.


def merge_body(base: str, mine: str, fresh: str, titles: Mapping[str, str] | None = None) -> Merged:
    """`titles` maps the old title of a generated note to its new one."""
    if mine in (base, fresh):
        return Merged(fresh, 0)
    if fresh == base:
        return Merged(mine, 0)
    if "\n_" in f"\n{mine}" and not re.search(r"^\*[^*\s]", mine, re.M):
        # A formatter has respelt the captions, and both ends of one must go on agreeing.
        base, fresh = (_CAPTION.sub(r"_\1_", text) for text in (base, fresh))
    return _Merge(_BLANK + base, _BLANK + mine, _BLANK + fresh, titles or {}).run()


class _Merge:
    def __init__(self, base: str, mine: str, fresh: str, titles: Mapping[str, str]) -> None:
        self.base, self.mine, self.fresh = cut(base), cut(mine), cut(fresh)
        self.comments = Comments(mine)
        self.to_fresh = pair_with_fresh(self.base, self.fresh, titles)
        self.from_fresh = {new: old for old, new in self.to_fresh.items()}
        self.known = {self.fresh[new].group for new in self.from_fresh}
        self.to_mine = pair_with_mine(self.base, self.mine)
        # Bullets and indents that the user respelt throughout, as a formatter does.
        spellings = defaultdict(set)
        for old, place in self.to_mine.items():
            spellings[self.base[old].gap].add(self.mine[place.start].gap)
        self.bullets = {
            gap: typed.pop()
            for gap, typed in spellings.items()
            if len(typed) == 1 and gap.count("\n") == 1 == min(typed).count("\n") and "-" in gap
        }
        # By fresh group: the quote marks or indent that the user put before its lines.
        self.margins = {
            self.fresh[self.to_fresh[old]].group: margin[1]
            for old, place in self.to_mine.items()
            if old in self.to_fresh and self.base[old].gap.endswith("\n")
            if (margin := _MARGIN.search(self.mine[place.start].gap))
        }

    def run(self) -> Merged:
        pieces = self._pieces()
        for _, group in groupby(pieces, lambda piece: piece.passage.group):
            self._update(list(group))
        self._keep_places(pieces)
        self._rank(pieces)
        return self._join(sorted([*pieces, *self._new(pieces)], key=lambda piece: piece.rank))

    def _pieces(self) -> list[_Piece]:
        holders: dict[range, list[int]] = defaultdict(list)
        for old, place in sorted(self.to_mine.items()):
            holders[place].append(old)
        unmoved = in_order({olds[0]: place.start for place, olds in holders.items()})
        pieces = {at: _Piece(p.text, p, gap=p.gap) for at, p in enumerate(self.mine)}
        for place, olds in holders.items():
            piece = pieces[place.start]
            for at in place[1:]:
                del pieces[at]
            piece.text, piece.olds = stretch(self.mine, place), olds
            if news := [self.to_fresh[old] for old in olds if old in self.to_fresh]:
                span = range(min(news), max(news) + 1)
                # Passages that the user joined have no new text if another has come between them.
                if all(self.from_fresh.get(i, olds[0]) in olds for i in span):
                    piece.news = span
            piece.in_place = olds[0] in unmoved and self._is_shown(piece)
        return list(pieces.values())

    def _is_shown(self, piece: _Piece) -> bool:
        return self.comments.outside(piece.passage.start, piece.text) == (0, len(piece.text))

    def _update(self, group: Sequence[_Piece]) -> None:
        """Gives each piece its new text, which is empty if it is no longer generated."""
        merged = {piece: self._merged(piece) for piece in group}
        header = next((piece for piece in group if piece.passage.kind == "header"), None)
        above = _BLANK  # A row is shown under its header, unless that would copy half a comment.
        if header and self._is_shown(header):
            above = header.passage.gap + header.text
        # Half of a highlight cannot give way alone, nor a row whose columns are the user's.
        halves = {p.passage.block for p in group if merged[p] is None and _is_unbalanced(p.text)}
        clash = header and self._columns_clash(header)
        version = ""
        for piece in group:
            passage, text = piece.passage, merged[piece]
            dragged = passage.block in halves and passage.kind not in ("id", "tag")
            if text is not None and not dragged and not (clash and passage.cells):
                piece.text = text
                continue
            left, right = self.comments.outside(passage.start, piece.text)
            if left < right:  # A comment that reaches past the piece stays, with all that it hides.
                version = version or (above if passage.kind == "row" else _BLANK)
                version += passage.gap + piece.text[left:right].strip()
                standing = piece.text[:left], stretch(self.fresh, piece.news), piece.text[right:]
                piece.text, holder = " ".join(filter(None, standing)), piece
        if version:
            holder.version = version

    def _merged(self, piece: _Piece) -> str | None:
        if not piece.olds:
            return piece.text
        old = stretch(self.base, piece.olds)
        if not piece.news:
            return "" if is_reformatted(old, piece.text) else None
        return merge_words(old, piece.text, stretch(self.fresh, piece.news))

    def _columns_clash(self, header: _Piece) -> bool:
        """Whether merging the rows could put a number under the wrong heading."""
        if not header.news:
            return False
        old, new = self.base[header.olds[0]], self.fresh[header.news[0]]
        was, now = old.cells, header.passage.cells
        if now == was or (len(now) == len(was) and sorted(now) != sorted(was)):
            return False
        if now[: len(was)] == was:
            return was != new.cells
        before = [p.cells for p in self.base if p.group == old.group]
        return before != [p.cells for p in self.fresh if p.group == new.group]

    def _keep_places(self, pieces: Sequence[_Piece]) -> None:
        """A block that goes from above the user's text leaves a mark, and comes back to it."""
        marks, fresh_marks = place_marks(self.base), place_marks(self.fresh)
        returning = {mark: i for i, mark in enumerate(fresh_marks) if i not in self.from_fresh}
        groups = {self.base[old].group for old in self.to_fresh}
        blocks = {self.base[old].block for old in self.to_fresh}
        for piece, after in pairwise([*pieces, None]):
            if piece and piece.text in returning:
                new = returning.pop(piece.text)
                piece.text, piece.news, piece.gap = self.fresh[new].text, [new], None
                piece.in_place = not self.comments.around(piece.passage.start)
            elif piece and piece.in_place and not piece.text and after and not after.in_place:
                old, tagged = self.base[piece.olds[-1]], after.passage.kind == "tag"
                gone = old.block not in blocks if tagged else old.group not in groups
                if gone and after.text and not PLACE.match(after.text):
                    piece.text, piece.gap = marks[piece.olds[-1]], _BLANK

    def _rank(self, pieces: Sequence[_Piece]) -> None:
        """What is in place goes where the fresh note has it. All else hangs on what it follows."""
        fixed = [piece for piece in reversed(pieces) if piece.in_place and piece.news]
        host, run, place = -1, 0, -1
        for at, (last, piece) in enumerate(pairwise([*pieces[:1], *pieces]), 1):
            if fixed and piece is fixed[-1]:
                piece.rank, host, run = (piece.news[0], 0, 0), fixed.pop().news[-1], 0
                continue
            mine, above = piece.passage, last.passage
            apart = mine.group != above.group or (mine.kind == "id" and mine.block != above.block)
            hidden = self.comments.around(mine.start)
            if not hidden:
                host = self._host(piece, host, fixed[-1] if fixed else None, apart=apart)
            # What the user moved as a whole is a run, within which the fresh order holds.
            rises = last.olds and piece.olds and last.olds[-1] < piece.olds[0]
            if not run or apart or hidden or (piece.news and not rises):
                run, place = at, -1
            place = piece.news[0] if piece.news else place
            piece.rank = host, run, place

    def _host(self, piece: _Piece, host: int, ahead: _Piece | None, *, apart: bool) -> int:
        """The end of the paragraph, or if `apart` of the table or list, that holds `host`.

        It stops short of `ahead`, the next piece in place.
        """
        if apart and ahead and ahead.passage.group == piece.passage.group and piece.text:
            return ahead.news[0] - 1  # The piece opens the paragraph or callout of that one.
        stop = ahead.news[0] if ahead and ahead.news[0] > host else len(self.fresh)
        for i in range(host + 1, stop):
            new, last = self.fresh[i], self.fresh[i - 1]
            goes_on = i > 0 and (new.group == last.group if apart else new.block == last.block)
            stands_in = (
                apart and piece.in_place and new.group not in self.known
            )  # For one that went.
            if not (goes_on or stands_in):
                return i - 1
        return stop - 1

    def _new(self, pieces: Sequence[_Piece]) -> list[_Piece]:
        """Less what the user deleted, and what is new in a block or section that they deleted."""
        held = {i: piece for piece in pieces for i in piece.news}
        homes, section = [], -1
        for i, new in enumerate(self.fresh):
            section = i if new.kind in ("heading", "rule") else section
            homes.append({("block", new.block), ("group", new.group), ("section", section)})
        there = {i for i, old in self.from_fresh.items() if old in self.to_mine}
        deleted = {home for i in self.from_fresh for home in homes[i]} - {("section", -1)}
        deleted -= {home for i in there for home in homes[i]}
        added = []
        for _, members in groupby(range(len(self.fresh)), lambda i: self.fresh[i].group):
            group = list(members)
            kin = [held[i] for i in group if i in held]
            moved = kin and not any(piece.in_place for piece in kin)
            rank = kin[0].rank[:2] if moved else None
            for i in group:
                if i in held:
                    rank = rank and held[i].rank[:2]
                elif (i in there or i not in self.from_fresh) and not homes[i] & deleted:
                    new = self.fresh[i]
                    added.append(_Piece(new.text, new, (), [i], not moved))
                    added[-1].rank = (*rank, i) if rank else (i, 0, 0)
        return added

    def _join(self, pieces: Sequence[_Piece]) -> Merged:
        parts: list[str] = []
        versions: list[tuple[int, str]] = []
        gaps: list[str] = []  # Those of the pieces that went since the last that stayed.
        length, last, last_new = 0, None, -1
        for piece in pieces:
            gaps += [] if piece.gap is None else [piece.gap]
            if piece.text:
                gap = self._gap(last, piece, gaps, last_new)
                parts += [gap if parts else "".join(gap.split("\n")[1:][-1:]), piece.text]
                length += len(parts[-2]) + len(piece.text)
                last, gaps = piece, []
                last_new = piece.news[-1] if piece.news and piece.in_place else last_new
            if piece.version:
                versions.append((length, piece.version))
        text = "".join(parts) + "\n" * bool(parts)
        return Merged(add_callouts(text, versions) if versions else text, len(versions))

    def _gap(self, last: _Piece | None, piece: _Piece, gaps: list[str], last_new: int) -> str:
        """The generator's between its own passages, unless the user changed it."""
        if not piece.news or (piece.gap is not None and last is None):
            return bridge(gaps)
        first = piece.news[0]
        since = last_new + 1 if piece.in_place and last_new < first else first
        made = bridge([self.bullets.get(p.gap, p.gap) for p in self.fresh[since : first + 1]])
        group = self.fresh[first].group
        together = bool(last and last.news and self.fresh[last.news[-1]].group == group)
        if together and last and None in (last.gap, piece.gap):
            made = made.replace("\n", "\n" + self.margins.get(group, ""))
        if last is None or piece.gap is None:
            return made
        if last.gap is None:  # Put in just above.
            return made if together else bridge([_BLANK, *gaps])
        was = self.base[piece.olds[0]].gap
        untouched = piece.in_place and piece.gap == self.bullets.get(was, was)
        after_own = not last.in_place and last.passage.end + len(piece.gap) == piece.passage.start
        return made if untouched and not after_own else bridge(gaps)


def _is_unbalanced(text: str) -> bool:
    odd = any(text.count(mark) % 2 for mark in ("==", "**", "~~", "*"))
    return odd or text.startswith("_") != text.endswith("_")
