"""Finds old numbers that a merge left behind. It compares words, and uses none of the merge."""

import re
from collections import Counter
from typing import NamedTuple

from rapidfuzz import fuzz, process

from vaultgen.obsidian.live import generated_lines
from vaultgen.sync.conflicts import Comments, add_callouts, conflict_lines
from vaultgen.sync.words import NUMBER, WORD, mask_numbers

_STATEMENT_END = re.compile(r"\n|(?<=[.?!]) ")
_FEW_WORDS = 3
_LEAST_SIMILARITY = 60  # How alike, in percent, a statement and its new version are at least.


class Stale(NamedTuple):
    """A part of the merged text that has old numbers, and the words that should stand there."""

    start: int
    end: int
    fresh: str


def find_stale(base: str, mine: str, fresh: str, merged: str) -> list[Stale]:
    """Where a generated sentence, row or line of a formula still shows an old number.

    It does if its new numbers are missing from the note, while its words are there with the old
    ones, or with a mixture that nobody wrote. If the new ones are there too, it is a copy.
    """
    old_statements, new_statements, shown = _statements(base), _statements(fresh), _shown(merged)
    lacking = Counter(NUMBER.findall(fresh)) - Counter(NUMBER.findall(shown))
    missing = [
        new
        for new in new_statements
        if new not in old_statements and lacking.keys() & set(new.split())
    ]
    if not missing:
        return []
    now, was, generated = _words(shown), _words(_shown(mine)), _words(fresh)
    missing, found = [new for new in missing if new not in now], []
    for old in (old for old in old_statements if old not in generated and old in was):
        masked = map(mask_numbers, missing)
        successor = process.extractOne(
            mask_numbers(old), masked, scorer=fuzz.ratio, score_cutoff=_LEAST_SIMILARITY
        )
        if successor is None:
            continue
        places = [(_words(place[0]), place.span()) for place in _pattern(old).finditer(shown)]
        before = Counter(_words(place[0]) for place in _pattern(old).finditer(was))
        untouched = sum(says == old for says, _ in places) >= before[old]
        distinct = sum(map(str.isalpha, old.split())) >= _FEW_WORDS
        for says, place in places:
            mixed = distinct and says not in before and says not in generated
            if (untouched and says == old) or mixed:
                found.append(Stale(*place, new_statements[missing.pop(successor[2])]))
                break
    return sorted(found)


def replace_stale(merged: str, stale: list[Stale]) -> str:
    """Replaces each stale part by its new words, and keeps the user's version in a callout."""
    text, versions, done = "", [], 0
    for start, end, fresh in stale:
        if start >= done:
            version = merged[start:end]
            text += merged[done:start] + fresh + "==" * (version.count("==") % 2)
            versions.append((len(text), version))
            done = end
    return add_callouts(text + merged[done:], versions)


def _statements(text: str) -> dict[str, str]:
    """The sentences and lines that hold a number: their bare words, and their text as written."""
    statements = {}
    for statement in _STATEMENT_END.split(text):
        words = list(WORD.finditer(statement))
        if len(words) >= _FEW_WORDS and NUMBER.search(statement):
            statements[_words(statement)] = statement[words[0].start() : words[-1].end()]
    return statements


def _shown(text: str) -> str:
    """The text with comments, conflicts and the output of blocks blanked out, in its places."""
    parts, done = [], 0
    for start, end in Comments(text).spans:
        parts += [text[done:start], re.sub(".", " ", text[start:end])]
        done = end
    output = {at + 1 for at in generated_lines(text.split("\n"))}
    settled, lines = conflict_lines(text) | output, "".join([*parts, text[done:]]).split("\n")
    return "\n".join(" " * len(line) if n in settled else line for n, line in enumerate(lines, 1))


def _words(text: str) -> str:
    return f" {' '.join(WORD.findall(text))} "


def _pattern(words: str) -> re.Pattern[str]:
    """A pattern for these words with any numbers, and any punctuation between them."""
    each = (NUMBER.pattern if word[0].isdigit() else word for word in words.split())
    return re.compile(r"(?<![\d.])" + r"[\W_]*+".join(f"(?>{word})" for word in each))
