"""Cells as gaps, or as the names of categories."""

import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np

from vaultgen.arrays import Bools, Ints
from vaultgen.data.table.grid import Column, substitute, tidy

GAPS = ("na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", "\\n", "?")
_NO_DATES = ("0000-00-00", "0001-01-01", "9999-12-31")  # As databases write "never".
# Among words these can mean something: a grade of `-`, a severity of `None`.
GAPS_AMONG_NUMBERS = (
    *("-", "--", "–", "—", ".", "none", "nil", "missing", "unknown"),
    *(day + time for day in _NO_DATES for time in ("", " 00:00:00", " 23:59:59")),
)
ERRORS = ("#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!")
_REGIONS = ("EU", "EMEA", "APAC", "LATAM")


@dataclass(frozen=True, eq=False)
class Words:
    names: tuple[str, ...]  # Sorted.
    codes: Ints  # For each row, a position in `names`; -1 for a gap.
    merged: bool  # Some names stand for several spellings.


def gap_values(column: Column, missing: tuple[str, ...] | None, numbers: bool = False) -> Bools:
    """Which of the column's distinct values say that there is no value."""
    values = column.values
    if missing is not None:
        return values.isin(["", *missing]).to_numpy()
    gaps = values.str.lower().isin(["", *GAPS, *(GAPS_AMONG_NUMBERS if numbers else ())])
    others = values[~gaps]
    paired = 1 < len(others) < 26**2 and others.str.fullmatch("[A-Z]{2}").all()
    if paired or others.isin(_REGIONS).any():
        gaps &= values != "NA"  # A code like the others: North America, Namibia.
    return gaps.to_numpy()


def read_words(column: Column, missing: tuple[str, ...] | None, exact: bool = False) -> Words:
    """Unless `exact`, `Yes.` joins `yes` and `1.0` joins `1`, under the commonest spelling."""
    gaps = gap_values(column, missing) | column.values.isin(ERRORS).to_numpy()
    # The readers of typed files add the exponent that is taken off here.
    texts = [tidy(text) for text in substitute(column.values, r"(\.[0-9]{3})e0$", r"\1").tolist()]
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text, count, gap in zip(texts, column.counts.tolist(), gaps.tolist(), strict=True):
        if text and not gap:
            spellings[text if exact else _key(text)][text] += count
    usual = {}
    for counts in spellings.values():
        same = len(counts) == 1 or all(map(_ordinary_case, counts))
        usual.update({text: counts.most_common(1)[0][0] if same else text for text in counts})
    names = sorted(set(usual.values()))
    position = {name: number for number, name in enumerate(names)}
    codes = np.array([position[usual[text]] if text in usual else -1 for text in texts], dtype=int)
    return Words(tuple(names), codes[column.codes], len(names) < len(usual))


def _key(text: str) -> str:
    if whole := re.fullmatch(r"(-?\d+)[.,]0{1,2}", text):
        return whole[1]
    word = re.sub(r"(?<=\w[^\W\d])\.$", "", unicodedata.normalize("NFKC", text))
    # In short codes, such as letters and genotypes, case is the meaning.
    return word.casefold() if len(word) > 2 or word.casefold() in ("no", "ok") else text


def _ordinary_case(text: str) -> bool:
    return text in (text.lower(), text.upper(), text.title(), text.capitalize())
