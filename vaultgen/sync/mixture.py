"""Tells lines that come from another build from the user's edits.

git merges a note line by line, so under one build's stamp it may hold lines of another. Merged
against the stamped text alone, those would pass for the user's words and keep their numbers. So
the text to merge against is first mixed in the same way, from generated lines only.

The *stamped* text is the one that the note's stamp names. *Merged* texts are those of builds that
git is known to have merged. *Earlier* texts are all others in the history.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from vaultgen.sync.conflicts import conflict_lines
from vaultgen.sync.history import History
from vaultgen.sync.notes import Note
from vaultgen.sync.words import NUMBER, mask_numbers

_WORD = re.compile(rf"{NUMBER.pattern}|\w+")

_WordPair = tuple[str, str]


@dataclass(eq=False)
class _Block:
    """What stands between two blank lines, as each build wrote it. "" if a build has none."""

    stamped: str
    merged: list[str] = field(default_factory=list)
    earlier: list[str] = field(default_factory=list)

    def versions(self) -> list[str]:
        return [self.stamped, *self.merged, *self.earlier]


class _Changed(NamedTuple):
    """A block of the user's note that the stamped text lacks."""

    text: str
    replaces: list[_Block]  # The stamped blocks in whose place it stands.


def mixed_base(base: Note, mine: Note, id_: str, history: History) -> Note:
    """`base`, with other builds' lines wherever `mine` shows those in place of its own."""
    if mine == base:
        return base
    merged_texts = history.merged_texts(id_)
    merged = [Note.parse(text) for text in merged_texts]
    earlier = [Note.parse(text) for text in history.all_texts(id_) if text not in merged_texts]
    return Note(
        mix(base.front, mine.front, [n.front for n in merged], [n.front for n in earlier]),
        mix(base.body, mine.body, [n.body for n in merged], [n.body for n in earlier]),
    )


def mix(base: str, mine: str, merged: Sequence[str], earlier: Sequence[str] = ()) -> str:
    """The stamped text `base`, with the lines of other builds that `mine` shows in its place.

    Any difference may stem from a `merged` build. An `earlier` build only explains old numbers
    that stand in the very place of the new ones. All else that resembles it is the user's doing:
    a copy, a deletion, a wording that they preferred.
    """
    if base == mine or not {*merged, *earlier} - {base}:
        return base
    blocks = [_Block(text) for text in _split(base)]
    added = [each for text in merged for each in _add_versions(blocks, text, merged=True)]
    for text in earlier:
        _add_versions(blocks, text, merged=False)

    shown, changed = _split(mine), []
    missing = [block for _, block in added]  # The generated blocks that `mine` does not show.
    for tag, olds, news in _align(_split(base), shown):
        replaced = [blocks[at] for at in olds]
        if tag != "equal":
            missing += replaced
            changed += [_Changed(shown[at], replaced) for at in news]
        else:  # Where the merged builds differ, the other's version may stand beside this one.
            disputed = [b for b in replaced if "" not in b.merged and len(set(b.merged)) > 1]
            missing += disputed
            changed += [_Changed(block.stamped, [block]) for block in disputed]
    if all(len(set(block.versions())) == 1 for block in missing):
        return base
    mixed = {block: "" for block in missing if "" in block.merged}
    for block, candidates in _trace(changed, missing).items():
        # Of an original and a copy, the original is the one that is more like the stamped text.
        original, _ = max(candidates, key=lambda each: _fit(block.stamped, each[0]))
        # After a merge, both builds' versions may stand side by side.
        at, reach = shown.index(original), 1 if block.merged else 0
        origins = (
            _closest(text, [*versions, _mix_lines(text, versions)])
            for text, versions in candidates
            if text in shown[max(at - reach, 0) : at + reach + 1]
        )
        mixed[block] = "\n\n".join(dict.fromkeys(origins))
    in_order = sorted([*added, *enumerate(blocks)], key=lambda placed: placed[0])
    texts = (mixed.get(block, block.stamped) for _, block in in_order)
    return "\n\n".join(filter(None, texts)) + base[len(base.rstrip("\n")) :]


def _add_versions(blocks: list[_Block], other: str, *, merged: bool) -> list[tuple[int, _Block]]:
    """Adds to each block its version in `other`. Returns those only `other` has, with positions."""
    theirs, added = _split(other), []
    masked = [mask_numbers(block.stamped) for block in blocks]
    for _, olds, news in _align(masked, [*map(mask_numbers, theirs)]):
        left, place = [theirs[at] for at in news], olds.start
        for at in olds:
            block = blocks[at]
            text = left[0] if len(olds) == len(news) else _closest(block.stamped, left)
            (block.merged if merged else block.earlier).append(text)
            if text:
                before, left = left[: left.index(text)], left[left.index(text) + 1 :]
                added += [(place, _Block("", [each])) for each in before]
                place = at + 1
        added += [(place, _Block("", [each])) for each in left]
    return added


def _trace(
    changed: list[_Changed], missing: list[_Block]
) -> dict[_Block, list[tuple[str, list[str]]]]:
    """For each missing block, the texts that stem from it, each with the versions it may show."""
    generated = [version for block in missing for version in block.versions()]
    origins = {text: _closest(text, generated) for text, _ in changed}
    lacking_numbers = [block for block in missing if _lacks_a_number(block, origins)]
    traced: dict[_Block, list[tuple[str, list[str]]]] = {}
    for text, replaced in changed:
        if not origins[text] or conflict_lines(text):
            continue
        versions = {}
        for block in dict.fromkeys([*replaced, *missing]):
            earlier = block.earlier if block in replaced and block in lacking_numbers else []
            outdated = [old for old in earlier if _has_old_numbers(text, old, block.stamped)]
            versions[block] = [v for v in (block.stamped, *block.merged, *outdated) if v]
        if origin := _closest(text, (version for each in versions.values() for version in each)):
            source = next(block for block in versions if origin in versions[block])
            traced.setdefault(source, []).append((text, versions[source]))
    return traced


def _lacks_a_number(block: _Block, origins: dict[str, str]) -> bool:
    """Whether the note has lost one of the block's numbers, and has not just moved or split it.

    If it has lost none, old numbers in the block's place are a copy. `origins` gives the
    generated text that each changed one is most like.
    """
    shown: set[_WordPair] = set()
    for text, origin in origins.items():
        # The same words and number may be another block's own.
        shown |= _word_pairs(text) - _word_pairs("" if origin in block.versions() else origin)
    words = ["", *_WORD.findall(block.stamped), ""]
    return any(
        NUMBER.match(word) and (before, word) not in shown and (word, after) not in shown
        for before, word, after in zip(words, words[1:], words[2:], strict=False)
    )


def _has_old_numbers(text: str, old: str, new: str) -> bool:
    """Whether `text` has a number that only `old` has, and lacks one that only `new` has.

    Numbers are counted, and are also compared by the words beside them. The first holds when
    those words were edited, and the second when two numbers changed places.
    """
    for numbers_of in (_numbers, _numbers_in_context):
        shown, was, now = map(numbers_of, (text, old, new))
        has_old = (was - now) & (shown - now)
        lacks_new = (now - was) & (now - shown)
        if has_old and lacks_new:
            return True
    return False


def _numbers(text: str) -> Counter[object]:
    return Counter(NUMBER.findall(text))


def _numbers_in_context(text: str) -> Counter[object]:
    return Counter(pair for pair in _word_pairs(text) if any(map(NUMBER.match, pair)))


def _mix_lines(text: str, versions: list[str]) -> str:
    """The generated line behind each line of a table, a list or the properties.

    Empty if the stamped version, which is the first, explains them all.
    """
    stamped, *others = (version.split("\n") for version in dict.fromkeys(versions))
    if not others:
        return ""
    unused = Counter(stamped)
    for other in others:
        unused |= Counter(other)
    shown = text.split("\n")
    edited = unused - Counter(shown)
    lines = []
    for line in shown:
        origin = line if line in unused else _closest(line, +edited)
        edited[origin] -= 1
        # git may repeat a row that both builds moved. Other repeats, such as a bare `>`, are typed.
        if unused[origin] > 0 or (origin == line and NUMBER.search(line)):
            unused[origin] -= 1
            lines.append(origin)
    # Where builds order rows differently, git itself may drop one. Other gaps are the user's.
    moved = {line for other in others for line in _moved_lines(stamped, other)}
    if not lines or (set(lines) <= set(stamped) and not moved):
        return ""
    explained = {mask_numbers(line) for line in lines} | moved
    for before, line in pairwise(["", *stamped]):
        in_every_build = all(line in other for other in others)
        if line not in lines and mask_numbers(line) not in (moved if in_every_build else explained):
            lines.insert(lines.index(before) + 1 if before in lines else 0, line)
    return "\n".join(lines)


def _moved_lines(one: list[str], other: list[str]) -> set[str]:
    """The lines, numbers masked, that only `one` has, or that follow different lines in each."""
    first, second = (list(dict.fromkeys(map(mask_numbers, lines))) for lines in (one, other))
    shared = set(first) & set(second)
    return set(first) - shared | {
        line
        for line in shared
        if shared & (set(first[: first.index(line)]) ^ set(second[: second.index(line)]))
    }


def _closest(text: str, generated: Iterable[str]) -> str:
    """The first that fits best, or "" if none fits."""
    fitting = (each for each in generated if each == text or _fit(each, text) > 0)
    return max(fitting, key=lambda each: (each == text, _fit(each, text)), default="")


def _fit(generated: str, text: str) -> int:
    """Positive if `text` holds over a third of `generated`, whatever was added to it."""
    return 3 * len(_word_pairs(generated) & _word_pairs(text)) - len(_word_pairs(generated))


@lru_cache(maxsize=4096)
def _word_pairs(text: str) -> frozenset[_WordPair]:
    words = _WORD.findall(text)
    return frozenset(pairwise(["", *words, ""]) if words else ())


def _split(text: str) -> list[str]:
    return re.split(r"(?<=.)\n\n", text.rstrip("\n"))


def _align(one: list[str], other: list[str]) -> Iterator[tuple[str, range, range]]:
    for tag, *ends in SequenceMatcher(None, one, other, autojunk=False).get_opcodes():
        yield str(tag), range(*ends[:2]), range(*ends[2:])
