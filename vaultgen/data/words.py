"""Cuts a text in any script into words."""

import re
import sys
import unicodedata
from collections import Counter
from functools import cache, lru_cache
from itertools import pairwise

MAX_WORDS = 50_000  # Models get the commonest so many.
DIMENSIONS = 100  # For a model that cannot take one input for each word.
MIN_PUBLIC_TEXTS = 5  # No note that is published names a word that fewer different texts have.

# Scripts that put no space between words: Thai, Lao, Burmese, Khmer, Japanese and Chinese.
_UNSPACED = (
    "\u0e01-\u0e3a\u0e40-\u0e4e\u0e81-\u0ecd\u1000-\u103f\u1780-\u17d3\u3005-\u3007\u3041-\u30fa"
    "\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
)
_ASCII_WORD = re.compile(r"[a-z0-9]+|\$")
# Joiners, soft hyphens and the choice of an emoji's style change how a word looks, and no more.
_INVISIBLE = re.compile("[\u00ad\u200c-\u200f\u2060\ufe00-\ufe0f\ufeff]")


@lru_cache(maxsize=20_000)  # Every fold of every model asks for the same texts.
def words_of(text: str) -> tuple[str, ...]:
    """The words in lower case. Each emoji and currency sign is one.

    In a script without spaces, each character and each pair of neighbours counts as a word.
    """
    if text.isascii():
        return tuple(map(sys.intern, _ASCII_WORD.findall(text.lower())))
    token, character = _patterns()
    found: list[str] = []
    for run, word in token.findall(unicodedata.normalize("NFKC", _INVISIBLE.sub("", text)).lower()):
        singles = character.findall(run)
        found += [word] if word else [*singles, *map("".join, pairwise(singles))]
    return tuple(map(sys.intern, found))


@lru_cache(maxsize=4)
def common_words(texts: tuple[str, ...]) -> frozenset[str]:
    """The words that may be published. Texts that have the same words count as one."""
    distinct = {frozenset(words_of(text)) for text in texts}
    counts = Counter(word for words in distinct for word in words)
    return frozenset(word for word, count in counts.items() if count >= MIN_PUBLIC_TEXTS)


@cache
def _patterns() -> tuple[re.Pattern[str], re.Pattern[str]]:
    """One for a run of an unspaced script or a word, and one for a character of such a run.

    Python's `\\w` lacks the marks that carry the vowels of Hindi or Arabic, and would cut there.
    """
    marks, signs = _characters("Mn", "Mc"), _characters("So", "Sc")
    character, letter = f"[{_UNSPACED}][{marks}]*", rf"[^\W_{_UNSPACED}]"
    token = f"((?:{character})+)|({letter}(?:{letter}|[{marks}])*|[{signs}])"
    return re.compile(token), re.compile(character)


def _characters(*categories: str) -> str:
    """All characters of these Unicode categories, as ranges for a regular expression."""
    flags = "".join("01"[unicodedata.category(chr(code)) in categories] for code in range(0x20000))
    return "".join(f"{chr(run.start())}-{chr(run.end() - 1)}" for run in re.finditer("1+", flags))
