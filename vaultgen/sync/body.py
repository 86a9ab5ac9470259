"""Merges a note's body: the last generated one (base), the user's (mine) and the new one (fresh).

The user's note is split into pieces. Each generated one is updated in the user's own wording, and
all are then sorted into the fresh note's order. See "The merge" in docs/architecture.md.
"""

import re
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise
from typing import NamedTuple

from vaultgen.sync.conflicts import Comments, add_callouts
from vaultgen.sync.pairing import longest_ordered, pair_with_fresh, pair_with_mine
from vaultgen.sync.passages import PLACE, Passage, join_gaps, place_marks, split_passages, text_of
from vaultgen.sync.words import is_reformatted, merge_words

_BLANK = "\n\n"
_MARGIN = re.compile(r"\n([> \t]+)\Z")
_CAPTION = re.compile(r"^\*([^*\s].*)\*$", re.M)


class Merged(NamedTuple):
    text: str
    conflicts: int


class _Position(NamedTuple):
    """Where a piece goes. The merged note is its pieces, sorted by this."""

    after: int  # The fresh passage that the piece is, or else follows. -1 is the note's start.
    run: int = 0  # 0 for that passage itself. Otherwise, where the user's stretch of text begins.
    within_run: int = 0  # The fresh passage that the piece is or follows inside that stretch.


@dataclass(eq=False, slots=True)
class _Piece:
    """A part of the merged note: a passage, or several that the user split from one."""

    text: str
    passage: Passage  # Its first passage, in the user's note or else in the fresh one.
    in_base: Sequence[int] = ()  # The base's passages that it stands for.
    in_fresh: Sequence[int] = ()  # The fresh passages that it stands for.
    in_place: bool = False  # Generated, and neither moved nor commented out by the user.
    position: _Position = _Position(0)  # noqa: RUF009
    gap: str | None = None  # The user's spacing before it. None for a piece that the merge adds.
    conflict: str = ""  # The user's version, if that has to go to a callout.


def merge_body(base: str, mine: str, fresh: str, titles: Mapping[str, str] | None = None) -> Merged:
    """The user's body with the changes from `base` to `fresh`, and the number of conflicts.

    `titles` maps the old title of a generated note to its new one.
    """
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
        self.base, self.mine, self.fresh = (
            split_passages(base),
            split_passages(mine),
            split_passages(fresh),
        )
        self.comments = Comments(mine)
        self.to_fresh = pair_with_fresh(self.base, self.fresh, titles)
        self.from_fresh = {new: old for old, new in self.to_fresh.items()}
        self.paired_groups = {self.fresh[new].group for new in self.from_fresh}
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
        self._mark_places(pieces)
        self._set_positions(pieces)
        pieces += self._added_pieces(pieces)
        return self._join(sorted(pieces, key=lambda piece: piece.position))

    def _pieces(self) -> list[_Piece]:
        """The user's note as pieces, each with the base's and the fresh passages it stands for."""
        holders: dict[range, list[int]] = defaultdict(list)
        for old, place in sorted(self.to_mine.items()):
            holders[place].append(old)
        unmoved = longest_ordered({olds[0]: place.start for place, olds in holders.items()})
        pieces = {at: _Piece(p.text, p, gap=p.gap) for at, p in enumerate(self.mine)}
        for place, olds in holders.items():
            piece = pieces[place.start]
            for at in place[1:]:
                del pieces[at]
            piece.text, piece.in_base = text_of(self.mine, place), olds
            if news := [self.to_fresh[old] for old in olds if old in self.to_fresh]:
                span = range(min(news), max(news) + 1)
                # Passages that the user joined have no new text if another has come between them.
                if all(self.from_fresh.get(i, olds[0]) in olds for i in span):
                    piece.in_fresh = span
            piece.in_place = olds[0] in unmoved and self._is_shown(piece)
        return list(pieces.values())

    def _is_shown(self, piece: _Piece) -> bool:
        """Whether no part of the piece is commented out."""
        return self.comments.outside(piece.passage.start, piece.text) == (0, len(piece.text))

    def _update(self, group: Sequence[_Piece]) -> None:
        """Gives each piece its new text, which is empty if it is no longer generated."""
        merged = {piece: self._merged(piece) for piece in group}
        header = next((piece for piece in group if piece.passage.kind == "header"), None)
        above = _BLANK  # A row is shown under its header, unless that would copy half a comment.
        if header and self._is_shown(header):
            above = header.passage.gap + header.text
        # Half of a highlight cannot be replaced alone, nor one row if the columns changed.
        half_marked = {
            p.passage.block for p in group if merged[p] is None and _is_unbalanced(p.text)
        }
        clash = header and self._columns_clash(header)
        version = ""
        for piece in group:
            passage, text = piece.passage, merged[piece]
            breaks_markup = passage.block in half_marked and passage.kind not in ("id", "tag")
            if text is not None and not breaks_markup and not (clash and passage.cells):
                piece.text = text
                continue
            left, right = self.comments.outside(passage.start, piece.text)
            if left < right:  # A comment that reaches past the piece stays, with all that it hides.
                version = version or (above if passage.kind == "row" else _BLANK)
                version += passage.gap + piece.text[left:right].strip()
                remaining = (
                    piece.text[:left],
                    text_of(self.fresh, piece.in_fresh),
                    piece.text[right:],
                )
                piece.text, holder = " ".join(filter(None, remaining)), piece
        if version:
            holder.conflict = version

    def _merged(self, piece: _Piece) -> str | None:
        """The piece's new text, or None for a conflict."""
        if not piece.in_base:
            return piece.text
        old = text_of(self.base, piece.in_base)
        if not piece.in_fresh:
            return "" if is_reformatted(old, piece.text) else None
        return merge_words(old, piece.text, text_of(self.fresh, piece.in_fresh))

    def _columns_clash(self, header: _Piece) -> bool:
        """Whether merging the rows could put a number under the wrong heading."""
        if not header.in_fresh:
            return False
        old, new = self.base[header.in_base[0]], self.fresh[header.in_fresh[0]]
        was, now = old.cells, header.passage.cells
        if now == was or (len(now) == len(was) and sorted(now) != sorted(was)):
            return False
        if now[: len(was)] == was:
            return was != new.cells
        before = [p.cells for p in self.base if p.group == old.group]
        return before != [p.cells for p in self.fresh if p.group == new.group]

    def _mark_places(self, pieces: Sequence[_Piece]) -> None:
        """Leaves a comment where a block above the user's text is dropped, for it to return to."""
        marks, fresh_marks = place_marks(self.base), place_marks(self.fresh)
        returning = {mark: i for i, mark in enumerate(fresh_marks) if i not in self.from_fresh}
        groups = {self.base[old].group for old in self.to_fresh}
        blocks = {self.base[old].block for old in self.to_fresh}
        for piece, after in pairwise([*pieces, None]):
            if piece and piece.text in returning:
                new = returning.pop(piece.text)
                piece.text, piece.in_fresh, piece.gap = self.fresh[new].text, [new], None
                piece.in_place = not self.comments.around(piece.passage.start)
            elif piece and piece.in_place and not piece.text and after and not after.in_place:
                old, tagged = self.base[piece.in_base[-1]], after.passage.kind == "tag"
                gone = old.block not in blocks if tagged else old.group not in groups
                if gone and after.text and not PLACE.match(after.text):
                    piece.text, piece.gap = marks[piece.in_base[-1]], _BLANK

    def _set_positions(self, pieces: Sequence[_Piece]) -> None:
        """Puts each piece that is in place where the fresh note has it. Others follow those."""
        upcoming = deque(piece for piece in pieces if piece.in_place and piece.in_fresh)
        after, run, within_run = -1, 0, -1
        for number, (last, piece) in enumerate(pairwise([*pieces[:1], *pieces]), 1):
            if upcoming and piece is upcoming[0]:
                upcoming.popleft()
                piece.position = _Position(piece.in_fresh[0])
                after, run = piece.in_fresh[-1], 0
                continue
            this, above = piece.passage, last.passage
            apart = this.group != above.group or (this.kind == "id" and this.block != above.block)
            hidden = self.comments.around(this.start)
            if not hidden:
                after = self._follows(piece, after, upcoming[0] if upcoming else None, apart=apart)
            # What the user moved as a whole is one run, within which the fresh order holds.
            in_base_order = last.in_base and piece.in_base and last.in_base[-1] < piece.in_base[0]
            if not run or apart or hidden or (piece.in_fresh and not in_base_order):
                run, within_run = number, -1
            if piece.in_fresh:
                within_run = piece.in_fresh[0]
            piece.position = _Position(after, run, within_run)

    def _follows(self, piece: _Piece, after: int, ahead: _Piece | None, *, apart: bool) -> int:
        """The fresh passage that a piece follows: the last of the paragraph that holds `after`.

        If the piece stands `apart` from the text above, it is the last of the whole table, list or
        callout. It always comes before `ahead`, the next piece that is in place.
        """
        if apart and ahead and ahead.passage.group == piece.passage.group and piece.text:
            return ahead.in_fresh[0] - 1  # The piece opens the paragraph or callout of that one.
        stop = ahead.in_fresh[0] if ahead and ahead.in_fresh[0] > after else len(self.fresh)
        for i in range(after + 1, stop):
            new, last = self.fresh[i], self.fresh[i - 1]
            continues = i > 0 and (new.group == last.group if apart else new.block == last.block)
            replaces_piece = apart and piece.in_place and new.group not in self.paired_groups
            if not (continues or replaces_piece):
                return i - 1
        return stop - 1

    def _added_pieces(self, pieces: Sequence[_Piece]) -> list[_Piece]:
        """The fresh passages that no piece stands for, except in parts that the user deleted."""
        holders = {i: piece for piece in pieces for i in piece.in_fresh}
        containers, section = [], -1
        for i, new in enumerate(self.fresh):
            section = i if new.kind in ("heading", "rule") else section
            containers.append({("block", new.block), ("group", new.group), ("section", section)})
        kept = {i for i, old in self.from_fresh.items() if old in self.to_mine}
        deleted = {each for i in self.from_fresh for each in containers[i]} - {("section", -1)}
        deleted -= {each for i in kept for each in containers[i]}
        added = []
        for _, members in groupby(range(len(self.fresh)), lambda i: self.fresh[i].group):
            group = list(members)
            present = [holders[i] for i in group if i in holders]
            # What is new in a table or paragraph that the user moved goes there too.
            moved = bool(present) and not any(piece.in_place for piece in present)
            neighbour = present[0].position if moved else None
            for i in group:
                if i in holders:
                    neighbour = holders[i].position if moved else None
                elif (i in kept or i not in self.from_fresh) and not containers[i] & deleted:
                    position = neighbour._replace(within_run=i) if neighbour else _Position(i)
                    new = self.fresh[i]
                    added.append(_Piece(new.text, new, (), [i], not moved, position))
        return added

    def _join(self, pieces: Sequence[_Piece]) -> Merged:
        """Joins the sorted pieces, and puts the user's version of each conflict in a callout."""
        parts: list[str] = []
        versions: list[tuple[int, str]] = []
        gaps: list[str] = []  # Before each piece since the last one that had text.
        length, last, last_new = 0, None, -1
        for piece in pieces:
            gaps += [] if piece.gap is None else [piece.gap]
            if piece.text:
                gap = self._gap(last, piece, gaps, last_new)
                if not parts:  # The note starts with the marks of its first line, if any.
                    gap = gap.rpartition("\n")[2] if "\n" in gap else ""
                parts += [gap, piece.text]
                length += len(gap) + len(piece.text)
                last, gaps = piece, []
                last_new = piece.in_fresh[-1] if piece.in_fresh and piece.in_place else last_new
            if piece.conflict:
                versions.append((length, piece.conflict))
        text = "".join(parts) + "\n" * bool(parts)
        return Merged(add_callouts(text, versions) if versions else text, len(versions))

    def _gap(self, last: _Piece | None, piece: _Piece, gaps: list[str], last_new: int) -> str:
        """The spacing before a piece: the generator's, unless the user changed it."""
        if not piece.in_fresh or (piece.gap is not None and last is None):
            return join_gaps(gaps)
        first = piece.in_fresh[0]
        since = last_new + 1 if piece.in_place and last_new < first else first
        made = join_gaps([self.bullets.get(p.gap, p.gap) for p in self.fresh[since : first + 1]])
        group = self.fresh[first].group
        together = bool(last and last.in_fresh and self.fresh[last.in_fresh[-1]].group == group)
        if together and last and None in (last.gap, piece.gap):
            made = made.replace("\n", "\n" + self.margins.get(group, ""))
        if last is None or piece.gap is None:
            return made
        if last.gap is None:  # Put in just above.
            return made if together else join_gaps([_BLANK, *gaps])
        was = self.base[piece.in_base[0]].gap
        untouched = piece.in_place and piece.gap == self.bullets.get(was, was)
        after_own = not last.in_place and last.passage.end + len(piece.gap) == piece.passage.start
        return made if untouched and not after_own else join_gaps(gaps)


def _is_unbalanced(text: str) -> bool:
    """Whether the text opens or closes emphasis whose other end is in another passage."""
    odd = any(text.count(mark) % 2 for mark in ("==", "**", "~~", "*"))
    return odd or text.startswith("_") != text.endswith("_")
