"""Finds the cells that mark a gap, that is, a missing value."""

from collections import Counter
from collections.abc import Mapping

from vaultgen.arrays import Bools
from vaultgen.data.audit import MIN_LABEL_ROWS
from vaultgen.data.table.raw import Column, substitute
from vaultgen.settings import Missing

GAPS = ("na", "n/a", "n.a.", "#n/a", "<na>", "nan", "nat", "null", "\\n", "?")
_NO_DATES = ("0000-00-00", "0001-01-01", "9999-12-31")  # As databases write "never".
# Among words these can mean something: a grade of `-`, a severity of `None`.
GAPS_AMONG_NUMBERS = (
    *("-", "--", "–", "—", ".", "none", "nil", "missing", "unknown"),
    *(day + time for day in _NO_DATES for time in ("", " 00:00:00", " 23:59:59")),
)
ERRORS = ("#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!")
_REGIONS = ("EU", "EMEA", "APAC", "LATAM")


def custom_gap_markers(column: Column, missing: Missing) -> tuple[str, ...]:
    """The marks of a gap that the `missing` setting gives for this column."""
    return missing.get(column.name, ()) if isinstance(missing, Mapping) else missing or ()


def gap_values(
    column: Column, missing: Missing, numbers: bool = False, alone: bool = False
) -> Bools:
    """Which of the column's distinct values mark a gap.

    `numbers` adds the marks that only numbers and dates have. `NA` beside codes such as `EU` is no
    gap, unless `alone` asks to judge each value without the others.
    """
    values, markers = column.values, custom_gap_markers(column, missing)
    own = values.isin(["", *markers])
    if markers and not numbers:  # Numbers are compared by value, once they are read.
        own |= substitute(values, r"^(-?[0-9]+)\.0$", r"\1").isin(markers)
    if isinstance(missing, tuple) or column.literal:
        return own.to_numpy()
    gaps = values.str.lower().isin([*GAPS, *(GAPS_AMONG_NUMBERS if numbers else ())])
    if not (alone or numbers):
        others = values[~gaps & ~own]
        paired = 1 < len(others) < 26**2 and others.str.fullmatch("[A-Z]{2}").all()
        if paired or others.isin(_REGIONS).any():
            gaps &= values != "NA"  # A code like the others: North America, Namibia.
    return (gaps | own).to_numpy()


def without_rare(markers: tuple[tuple[str, int], ...]) -> tuple[tuple[str, int], ...]:
    """The same counts, with no text that `missing` names and only a few rows have."""
    usual = ("", *GAPS, *GAPS_AMONG_NUMBERS)
    counts: Counter[str] = Counter()
    for text, rows in markers:
        counts[text if rows >= MIN_LABEL_ROWS or text.lower() in usual else "a rare mark"] += rows
    return tuple(counts.items())


def gap_markers(column: Column, gaps: Bools) -> tuple[tuple[str, int], ...]:
    """Each way in which the column writes a gap, with its number of rows."""
    counts: Counter[str] = Counter()
    for text, count in zip(column.values[gaps], column.counts[gaps].tolist(), strict=True):
        counts[text or column.blank] += count
    return tuple(sorted(counts.items()))
