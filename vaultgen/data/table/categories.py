"""Finds the categories of a column, and matches other spellings to them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.data.table.gaps import ERRORS, gap_values
from vaultgen.data.table.raw import Column, clean_text
from vaultgen.settings import Missing

BLANK = "(blank)"
# As people, databases and spreadsheets in several languages write them.
_YES = "1 yes y true t on ja j wahr waar oui vrai sí si sì sim verdadero verdadeiro vero да истина"
_NO = "0 no n false f off nein nee falsch onwaar non faux não falso нет ложь"
_TRUTH = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_PLAIN_PUNCTUATION = str.maketrans("‘’“”–—", "''\"\"--")  # Undoes a word processor's punctuation.
_TICKS = ("x", "✓", "✔")


class Categories(NamedTuple):
    """The categories of a column, and the category of each row."""

    names: tuple[str, ...]  # Sorted.
    codes: Ints  # For each row, a position in `names`; -1 for a gap.
    merged: bool  # Some names stand for several spellings.


def clean_texts(column: Column) -> list[str]:
    return [clean_text(text) for text in column.values.tolist()]


def match_categories(texts: Sequence[str], names: Sequence[str]) -> Ints:
    """The position of each text among the categories, under any spelling. -1 for a new one."""
    keys: list[Callable[[str], Hashable]] = [str, _key, _number]
    if _are_yes_and_no(names, texts):
        keys.append(_ticked if BLANK in names else truth_value)
    positions = np.full(len(texts), -1)
    for key in keys:
        if not len(unmatched := np.flatnonzero(positions < 0)):
            break
        found = defaultdict(list)
        for position, name in enumerate(names):
            found[key(name)].append(position)
        unique = {each: at[0] for each, at in found.items() if each is not None and len(at) == 1}
        positions[unmatched] = [unique.get(key(texts[at]), -1) for at in unmatched.tolist()]
    return positions


def truth_value(text: str) -> bool | None:
    """True or False for any spelling of yes or no, and None for other text."""
    return _TRUTH.get(_key(text).casefold())


def _ticked(text: str) -> bool | None:
    """`truth_value` for a column in which a tick is yes and a blank is no."""
    return False if text == BLANK else text.casefold() in _TICKS or truth_value(text)


def _are_yes_and_no(names: Sequence[str], texts: Sequence[str]) -> bool:
    """Whether the categories hold both answers. F beside M is no answer, nor is 1 beside 2."""
    answers = {(_ticked if BLANK in names else truth_value)(name) for name in names}
    if not answers >= {True, False}:
        return False
    other_numbers = (_number(text) not in (None, 0, 1) for text in (*names, *texts))
    return not any(other_numbers) and all(len(n) > 1 or _ticked(n) is not None for n in names)


def read_categories(column: Column, missing: Missing, exact: bool = False) -> Categories:
    """Finds the categories of a column.

    Unless `exact`, `Yes.` joins `yes` and `1.0` joins `1`, under the commonest spelling.
    """
    gaps = gap_values(column, missing) | column.values.isin(ERRORS).to_numpy()
    texts = clean_texts(column)
    written: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text, count, gap in zip(texts, column.counts.tolist(), gaps.tolist(), strict=True):
        if text and not gap:
            written[text if exact or column.nominal else _key(text)][text] += count
    usual = {}
    for counts in written.values():
        same = len(counts) == 1 or all(map(_ordinary_case, counts))
        usual.update({text: counts.most_common(1)[0][0] if same else text for text in counts})
    names = sorted(set(usual.values()))
    position = {name: number for number, name in enumerate(names)}
    codes = np.array([position[usual[text]] if text in usual else -1 for text in texts], dtype=int)
    return Categories(tuple(names), codes[column.codes], len(names) < len(usual))


def _key(text: str) -> str:
    """What the spellings of one category have in common."""
    if whole := re.fullmatch(r"(-?\d+)[.,]0{1,2}", text):
        return whole[1]
    word = re.sub(
        r"(?<=\w[^\W\d])\.$", "", unicodedata.normalize("NFKC", text).translate(_PLAIN_PUNCTUATION)
    )
    # In short codes, such as letters and genotypes, case is the meaning.
    return word.casefold() if len(word) > 2 or word.casefold() in ("no", "ok") else text


def _number(text: str) -> Decimal | None:
    """The number that a spreadsheet makes of a category: 2134 of 02134, and 0.25 of 25%."""
    if not (found := re.fullmatch(r"(-?[0-9]+(?:[.,][0-9]+)?) ?(%?)", text)):
        return None
    return Decimal(found[1].replace(",", ".") + "e-2" * bool(found[2]))


def _ordinary_case(text: str) -> bool:
    return text in (text.lower(), text.upper(), text.title(), text.capitalize())
