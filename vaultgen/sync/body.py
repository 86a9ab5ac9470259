"""Merges a note's body: what was last generated, what is there now, what is newly generated.

The fresh note gives the order. Each of its lines takes on the user's changes to that line, and
the user's own lines are hung on the generated line that they followed.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from vaultgen.sync.align import align_fresh, align_mine
from vaultgen.sync.conflicts import add_callouts, standing_text
from vaultgen.sync.lines import LIST_ITEM, Line, join_lines, split_lines, table_of
from vaultgen.sync.words import count_words, merge_words, renumbered

_BLANK = "\n\n"
_FEW_WORDS = 4
_MOST = 0.8


class Merged(NamedTuple):
    text: str
    conflicts: int


@dataclass(eq=False)
class _Piece:
    """A line of the result, and its index in the user's note and in the fresh one."""

    text: str
    mine: int | None
    fresh: int | None
    apart: bool = False  # what it was attached to is gone, so it must not join another block
    start: int = 0


def merge_body(base: str, mine: str, fresh: str, titles: Mapping[str, str] | None = None) -> Merged:
    """`titles` maps the old title of a generated note to its new one."""
    if mine in (base, fresh):
        return Merged(fresh, 0)
    if fresh == base:
        return Merged(mine, 0)
    old, now, new = split_lines(base), split_lines(mine), split_lines(fresh)
    titles = titles or {}
    generated = {line.text for line in old}
    if any(line.hidden and line.text in generated for line in now):
        # Text that the user commented out is kept up to date, provided that it stays hidden.
        merge = _Merge(old, now, new, titles)
        merged = merge.run()
        if merge.hides_the_same():
            return merged
    return _Merge(_whole_comments(old), _whole_comments(now), _whole_comments(new), titles).run()


def _whole_comments(lines: Sequence[Line]) -> list[Line]:
    return join_lines(lines, {index for index, line in enumerate(lines) if line.hidden})


def _was_taken(sentence: str, base: str, mine: str) -> bool:
    """Whether the paragraph lost the sentence. If it was only reworded, any other is a copy."""
    words, lost = count_words(sentence), count_words(base) - count_words(mine)
    return (words & lost).total() >= max(_FEW_WORDS, _MOST * words.total())


class _Merge:
    def __init__(
        self,
        base: Sequence[Line],
        mine: Sequence[Line],
        fresh: Sequence[Line],
        titles: Mapping[str, str],
    ) -> None:
        self.base, self.fresh = base, fresh
        self.mine, self.to_mine = align_mine(base, mine)
        self.to_fresh = align_fresh(base, fresh, titles)
        self.from_mine = {m: b for b, m in self.to_mine.items()}
        self.displaced = self._displaced()
        self.conflicts: dict[int, _Piece | None] = {}
        self.pieces: list[_Piece] = []
        self.text = ""

    def run(self) -> Merged:
        self._hang_users_lines(self._generated_blocks())
        self._update_moved_sentences()
        self._join()
        ends = {m: p.start + len(p.text) if p else 0 for m, p in self.conflicts.items()}
        return Merged(add_callouts(self.text, self.mine, ends), len(ends))

    def hides_the_same(self) -> bool:
        hidden = {line.start for line in split_lines(self.text) if line.hidden}
        if any(self.mine[m].hidden or "%%" in self.mine[m].text for m in self.conflicts):
            return False
        return all(
            (piece.start in hidden) == self.mine[piece.mine].hidden
            for piece in self.pieces
            if piece.mine is not None
        )

    def _displaced(self) -> set[int]:
        """Lines that cannot stay: those of a fence that is gone, or of a table rebuilt by both."""
        displaced: set[int] = set()
        for b, m in self.to_mine.items():
            old, now = self.base[b], self.mine[m]
            if now.span == m and b not in self.to_fresh:
                span = [k for k, line in enumerate(self.mine) if line.span == m]
                own = (k for k in span if k not in self.from_mine)
                displaced.update(own)
            elif old.kind == "row" and table_of(self.base, b)[0] == b and self._columns_clash(b):
                displaced.update(table_of(self.mine, m))
        return displaced

    def _columns_clash(self, header: int) -> bool:
        """Whether merging the rows could put a number under the wrong heading."""
        old, now = self.base[header].cells, self.mine[self.to_mine[header]].cells
        if header not in self.to_fresh or now == old:
            return False
        if len(now) == len(old) and sorted(now) != sorted(old):
            return False
        before = [self.base[b].plain for b in table_of(self.base, header)]
        after = [self.fresh[f].plain for f in table_of(self.fresh, self.to_fresh[header])]
        return before[0] != after[0] if now[: len(old)] == old else before != after

    def _generated_blocks(self) -> list[list[_Piece]]:
        """The fresh note with the user's changes to its lines, less what the user deleted."""
        from_fresh = {f: b for b, f in self.to_fresh.items()}
        blocks: dict[int, list[int]] = {}
        for f, line in enumerate(self.fresh):
            blocks.setdefault(line.block, []).append(f)
        kept = []
        for block in blocks.values():
            known = [from_fresh[f] for f in block if f in from_fresh]
            if not known or any(b in self.to_mine for b in known):
                pieces = [self._generated_piece(from_fresh.get(f), f) for f in block]
                kept.append([piece for piece in pieces if piece])
        return kept

    def _generated_piece(self, b: int | None, f: int) -> _Piece | None:
        new = self.fresh[f]
        if b is None:
            return _Piece(new.text, None, f)
        m = self.to_mine.get(b)
        if m is None:
            rule = b and self.to_mine.get(b - 1) in self.displaced and self.base[b].kind == "row"
            return _Piece(new.text, None, f) if rule else None
        old, now = self.base[b], self.mine[m]
        if m in self.displaced:
            text = None
        elif new.plain == old.plain:
            text = now.text
        elif now.plain == old.plain:
            text = new.text
        else:
            text = merge_words(old.plain, now.plain, new.plain)
        piece = _Piece(standing_text(now, new.text, old.text) if text is None else text, m, f)
        if text is None:
            self.conflicts[m] = piece
        return piece

    def _moved_by_user(self) -> set[int]:
        order = [b for _, b in sorted(self.from_mine.items())]
        runs = SequenceMatcher(None, order, sorted(order), autojunk=False).get_matching_blocks()
        in_place = {b for start, _, size in runs for b in order[start : start + size]}
        return {m for m, b in self.from_mine.items() if b not in in_place} - self.displaced

    def _hang_users_lines(self, blocks: list[list[_Piece]]) -> None:
        moved = self._moved_by_user()
        by_line = {p.mine: p for block in blocks for p in block if p.mine is not None}
        travelling: dict[int, list[_Piece]] = {}  # line -> all that the user moved along with it
        for block in blocks:
            lines = {piece.mine for piece in block if piece.mine is not None}
            if lines and lines <= moved:
                travelling[min(lines)] = block
            else:
                travelling |= {m: [by_line[m]] for m in lines & moved}
                self.pieces += [piece for piece in block if piece.mine not in moved]
        last: _Piece | None = None
        host: _Piece | None = None  # the last generated line
        orphaned = False
        for m, line in enumerate(self.mine):
            piece = by_line.get(m)
            if piece is None and (m in self.from_mine or m in self.displaced):
                if m in self.displaced or line.plain != self.base[self.from_mine[m]].plain:
                    self.conflicts[m] = last
                orphaned = True
                continue
            if piece is None or m in travelling:
                piece = piece or _Piece(line.text, m, None)
                piece.apart = orphaned and not self._continues(last, line)
                place = self._place(piece, line, last, host)
                self.pieces[place:place] = travelling.get(m, [piece])
            last, orphaned = piece, False
            host = host if piece.fresh is None else piece

    def _continues(self, last: _Piece | None, line: Line) -> bool:
        """Whether `line` is in the same table, fence, list or callout as `last`."""
        if last is None or last.mine is None or self.mine[last.mine].block != line.block:
            return False
        nested = line.text.startswith(">") or LIST_ITEM.match(line.text)
        return bool(nested) or line.kind in ("row", "code", "math")

    def _place(self, piece: _Piece, line: Line, last: _Piece | None, host: _Piece | None) -> int:
        place = self.pieces.index(last) + 1 if last else 0
        if host is None or host.mine is None or host.fresh is None:
            return place
        block = self.fresh[host.fresh].block
        if piece.apart or self._follows_block(host.mine, line):
            before = {f for f, new in enumerate(self.fresh) if new.block == block}
        elif self.fresh[host.fresh].kind == "row" and line.kind != "row":
            before = set(table_of(self.fresh, host.fresh))
        else:
            return place
        end = self.pieces.index(host) + 1
        while end < len(self.pieces) and self.pieces[end].fresh in {None, *before}:
            end += 1
        return max(place, end)

    def _follows_block(self, host: int, line: Line) -> bool:
        """Whether the user wrote `line` after the host's whole block, not under that one line."""
        text = self.mine[host].text
        if line.block == self.mine[host].block and ("::" in text or LIST_ITEM.match(text)):
            return False
        block = self.base[self.from_mine[host]].block
        return not any(
            m > host and self.base[b].block == block and b in self.to_fresh
            for m, b in self.from_mine.items()
        )

    def _update_moved_sentences(self) -> None:
        """A sentence cut from its paragraph and pasted elsewhere is still the generated one."""
        for b, f in self.to_fresh.items():
            if self.base[b].kind != "text":
                continue
            home = self.mine[self.to_mine[b]].text if b in self.to_mine else ""
            for old, new in renumbered(self.base[b].text, self.fresh[f].text).items():
                if not _was_taken(old, self.base[b].text, home):
                    continue
                holders = [m for m, line in enumerate(self.mine) if old in line.text]
                unique = len(holders) == 1 == sum(old in line.text for line in self.base)
                if not unique or self.mine[holders[0]].kind == "conflict":
                    continue
                for piece in self.pieces:
                    if piece.mine == holders[0]:
                        piece.text = piece.text.replace(old, new, 1)

    def _join(self) -> None:
        if not self.pieces:
            return
        parts = [self.fresh[0].gap if self.fresh else ""]
        length, block = len(parts[0]), None
        for before, piece in pairwise([None, *self.pieces]):
            if piece is None:
                continue
            gap = self._gap(before, piece, block) if before else ""
            piece.start = length + len(gap)
            length = piece.start + len(piece.text)
            parts += [gap, piece.text]
            block = block if piece.fresh is None else self.fresh[piece.fresh].block
        self.text = "".join(parts) + "\n"

    def _gap(self, before: _Piece, piece: _Piece, block_before: int | None) -> str:
        m, f = piece.mine, piece.fresh
        if m is not None and before.mine == m - 1:
            gap, b = self.mine[m].gap, self.from_mine.get(m)
            regenerated = b and self.from_mine.get(m - 1) == b - 1 and gap == self.base[b].gap
            if f is None or not regenerated:
                return gap
        if f is not None:
            gap = self.fresh[f].gap if self.fresh[f].block == block_before else _BLANK
            if before.fresh == f - 1:
                gap = self.fresh[f].gap
        else:
            gap = self.mine[m].gap if m and not piece.apart else _BLANK
        return gap if "\n" in gap else _BLANK
