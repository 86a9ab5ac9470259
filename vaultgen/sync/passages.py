"""Splits a note's body into passages: its sentences, rows, formulas, headings, fences and ids."""

import re
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import groupby
from string import ascii_lowercase
from typing import NamedTuple

from vaultgen.obsidian.blocks import Block, Lines, read_blocks, split_id
from vaultgen.obsidian.live import is_output
from vaultgen.sync.conflicts import is_conflict
from vaultgen.sync.words import SPACE, WORD

PLACE = re.compile(r"%%vaultgen keeps the place of passage [a-z]+%%")

_SENTENCE_END = rf"""[.?!](?:[*_=~%"'\u201d\u2019)\]]|\[\^\w+\])*+(?P<space>{SPACE})"""
_TAG = rf"(?P<tag><!--SR:[^<>]*>|{PLACE.pattern})"
_CARD = r"(?P<card>\?::(?:(?!<!--SR:).)*)"
_BORDER = re.compile(rf"(?P<link>\[\[[^\[\]\n]*\]\])|{_SENTENCE_END}|{_TAG}|{_CARD}")
_MARKS = re.compile(r"[\s>]*")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")
_LINK = re.compile(r"(?<!!)\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")

Words = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Passage:
    """The smallest part of a note that the merge follows on its own."""

    gap: str  # The white space, quote marks and bullets before it.
    text: str
    start: int
    kind: str  # That of its block; or header, card, id, tag (a review, a kept place) or conflict.
    block: int  # Shared by the sentences of a paragraph.
    group: int  # Shared by the blocks of a list, table or callout, and by an id below them.
    cells: tuple[str, ...]

    @property
    def end(self) -> int:
        return self.start + len(self.text)


class Wording(NamedTuple):
    """A passage reduced to the words by which it is paired."""

    passage: Passage
    words: Words
    key: Hashable  # Equal for passages that are the same.
    subject: Hashable = None  # Passages are never paired across subjects.


def split_passages(body: str) -> list[Passage]:
    """The body's passages. Their gaps and texts add up to it, less its last line ends."""
    lines, passages = Lines(body), []
    leaves = [(top, *leaf) for top in read_blocks(body) for leaf in _leaves(top, top.first, ())]
    stops = [lines.starts[first] for _, _, _, first, _ in leaves[1:]] + [len(body)]
    done, block, group, last_top = 0, 0, 0, None
    for (top, leaf, kind, first, bullets), stop in zip(leaves, stops, strict=False):
        start = lines.starts[first]
        for bullet in bullets:
            start = body.index(bullet, start) + len(bullet)
        cells = tuple(cell.text for cell in leaf.children if cell.kind == "cell")
        for number, (begin, end, part) in enumerate(_parts(body, start, stop, leaf, kind)):
            gap = body[done:begin]
            block += number == 0 or part == "card"
            group += top is not last_top and part != "id" and bool(_BLANK_LINE.search(gap))
            passages.append(Passage(gap, body[begin:end], begin, part, block, group, cells))
            done, last_top = end, top
    return passages


def text_of(passages: Sequence[Passage], span: Sequence[int]) -> str:
    """The text of the neighbouring passages in `span`, with the gaps between them."""
    return "".join(passages[i].gap * (i != span[0]) + passages[i].text for i in span)


def join_gaps(gaps: Sequence[str]) -> str:
    """One gap in place of several: the widest spacing, then the last line's marks."""
    broken = [gap.rpartition("\n") for gap in gaps if "\n" in gap]
    if not broken:
        return gaps[-1]
    spacings = (space + end for space, end, _ in broken)
    return max(spacings, key=lambda space: ("\n\n" in space, space.count("\n"))) + broken[-1][2]


def generated_wordings(passages: Sequence[Passage], titles: Mapping[str, str]) -> list[Wording]:
    """Wordings by which to pair two builds: numbers are masked, and notes have their new titles.

    A row is identified by its name, and a flashcard by its question.
    """
    names = {new: new for new in titles.values()} | dict(titles)
    title = re.compile("|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)")

    def words(text: str) -> Words:
        shown = title.sub(lambda found: names[found[0]], _LINK.sub(r"\1", text))
        return tuple(WORD.findall(shown))

    wordings = []
    for _, members in groupby(passages, lambda passage: passage.group):
        group = list(members)
        asks = [p.text for p in group if p.text.endswith("?") and p.kind != "row"]
        is_card = any(p.text == "?" for p in group) or (group[0].kind == "title" and asks)
        for p in group:
            if p.kind in ("row", "id"):
                name = subject = words(_name(p.cells) if p.cells else p.text)
            else:
                question = p.text.partition("::")[0] if p.kind == "card" else ""
                name = words(asks[0] if is_card else question)
                subject = masked(name)
            shape = masked(words(p.text))
            wordings.append(Wording(p, shape, (p.kind, name, shape), (p.kind, subject)))
    return wordings


def typed_wordings(passages: Sequence[Passage]) -> list[Wording]:
    """Wordings by which to pair a build with the user's note: every word and number counts.

    A conflict's callout or a tag is the user's whatever it says, so it gets no words.
    """
    wordings = []
    for p in passages:
        subject = p.kind if p.kind in ("conflict", "tag", "id") else None
        words = () if p.kind in ("conflict", "tag") else tuple(WORD.findall(p.text))
        wordings.append(Wording(p, words, (subject, words or p.text), subject))
    return wordings


def place_marks(passages: Sequence[Passage]) -> list[str]:
    """For each passage, a comment that identifies it by its words and heading, not its numbers."""
    marks, heading = [], None
    for wording in generated_wordings(passages, {}):
        heading = wording.key if wording.passage.kind == "heading" else heading
        digest = sha256(ascii((heading, wording.key)).encode()).digest()
        name = "".join(ascii_lowercase[byte % 26] for byte in digest[:6])
        marks.append(f"%%vaultgen keeps the place of passage {name}%%")
    return marks


def _name(cells: Sequence[str]) -> str:
    """A row's first cell, or the second where the first only numbers it."""
    ranked = cells[0].isdigit() and any(map(str.isalpha, "".join(cells[1:2])))
    return cells[ranked]


def masked(words: Words) -> Words:
    """The words with 0 for each number."""
    return tuple("0" if word[0].isdigit() else word for word in words)


def _leaves(
    block: Block, first: int, bullets: tuple[str, ...]
) -> Iterator[tuple[Block, str, int, tuple[str, ...]]]:
    """Each innermost block, its kind, its first line, and the bullets that open that line."""
    if is_conflict(block) or is_output(block):  # Either is kept whole, and paired with nothing.
        yield block, "conflict", first, bullets
    elif block.kind == "row" or not block.children:
        yield block, block.kind, first, bullets
    else:
        bullets += (block.marker,) * (block.kind == "item")
        head, *rest = block.children
        if block.kind == "table":
            yield head, "header", first, bullets
        else:
            yield from _leaves(head, first, bullets)
        for child in rest:
            yield from _leaves(child, child.first, ())


def _parts(
    body: str, start: int, stop: int, leaf: Block, kind: str
) -> Iterator[tuple[int, int, str]]:
    """The start, end and kind of each sentence, one-line card, tag and id in a block."""
    label = split_id(leaf)[1]
    end = body.rindex(f"^{label}", start, stop) if label else stop
    parts = []
    for border in _BORDER.finditer(body, start, end) if kind in ("paragraph", "html") else ():
        if border["link"]:  # No sentence ends inside one, as in [[Note#1. Heading]].
            continue
        if border["tag"]:
            parts += [(start, border.start(), kind), (*border.span(), "tag")]
        elif border["card"]:
            parts.append((start, border.end(), "card"))
        else:
            parts.append((start, border.start("space"), kind))
        start = border.end()
    for begin, finish, part in [*parts, (start, end, kind), (end, stop, "id")]:
        marks = _MARKS.match(body, begin, finish)
        begin = marks.end() if marks else begin
        bare = len(body[begin:finish].rstrip(" \t\n>"))
        if text := body[begin : begin + bare] + body[begin + bare : finish].split("\n")[0].rstrip():
            yield begin, begin + len(text), part
