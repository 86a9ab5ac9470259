"""Parses numbers: decimal commas, thousands marks, currency signs, units and bounds."""

import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from vaultgen.arrays import Bools, Floats
from vaultgen.data.schema import ColumnRule
from vaultgen.data.table.raw import Column, RawTable, matches, substitute
from vaultgen.errors import InputError

CURRENCY = (*"$€£¥₹₩", "USD", "EUR", "GBP", "CHF", "R$")
_SIGN = "[$€£¥₹₩]"
_EXPONENT = r"(?:[eE][-+]?[0-9]+)?"
_PLAIN = rf"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+){_EXPONENT}"
_POINT = rf"{_PLAIN}|[-+]?[1-9][0-9]{{0,2}}(?:(?:,[0-9]{{2}})*[, '’][0-9]{{3}})+(?:\.[0-9]*)?"
_GROUPED = "[1-9][0-9]{0,2}(?:[. '’][0-9]{3})+"
_COMMA = rf"[-+]?(?:[0-9]+(?:,[0-9]+)?{_EXPONENT}|{_GROUPED}(?:,[0-9]+)?)"
_DIGITS = r"[-+]?\.?[0-9](?:[0-9.,'’ ]*[0-9])?"
WITH_UNIT = rf"^(-?)({_SIGN}|USD|EUR|GBP|CHF|R\$)? ?({_DIGITS}) ?([^-+0-9\s.,:/][^-+\s]{{0,9}})?$"
_BOUND = "^(?:[<>＜＞]=?|[≤≥]) *"
_LARGEST = 1e30  # Trees compute in float32, which ends soon after.
_SAMPLE = 500
_GRADES = 12
_MOST_LISTS = 5000
_SAY_WHICH = (
    'Say which mark starts the decimals, with `decimal = "."` or `decimal = ","` under [data] in '
    "vaultgen.toml."
)


class ParsedNumbers(NamedTuple):
    """Each distinct value read with a decimal point and with a decimal comma. NaN if it fails."""

    point: Floats
    comma: Floats
    unit: str
    marks: set[str]  # The decimal marks of the values that can be read in one way only.

    @property
    def readable(self) -> Bools:
        return ~(np.isnan(self.point) & np.isnan(self.comma))

    @property
    def ambiguous(self) -> Bools:
        """Which values have two different readings, such as 1,234."""
        return np.asarray(np.abs(self.point - self.comma) > 0)

    def with_mark(self, decimal: str | None) -> Floats:
        """The values with this decimal mark, or with the other where only that gives a number."""
        first, second = (self.comma, self.point) if decimal == "," else (self.point, self.comma)
        return np.where(np.isnan(first), second, first)


def are_bounds(values: pd.Series) -> Bools:
    """Which texts are bounds, such as <0.1."""
    return matches(values, f"{_BOUND}.*")


def are_too_large(values: pd.Series) -> Bools:
    """Which texts are numbers that are not read because of their size."""
    plain = matches(values, _PLAIN)
    plain[plain] = np.abs(values[plain].astype("float64[pyarrow]").to_numpy(float)) >= _LARGEST
    return plain


def are_ticked_answers(values: pd.Series) -> bool:
    """Whether the distinct texts list the numbers of the answers that were ticked, as `2,4,5`."""
    listed = values[matches(values, r"[1-9][0-9]?(, ?[1-9][0-9]?)*")]
    if len(listed) < 0.9 * len(values) or len(values) > _MOST_LISTS:
        return False
    lists = [[int(part) for part in text.split(",")] for text in listed.tolist() if "," in text]
    if sum(len(each) > 2 for each in lists) > len(lists) / 20:
        return True
    # Pairs could have decimal commas, but would not then all rise, and share their parts.
    firsts, lasts = ({each[at] for each in lists} for at in (0, -1))
    return len(lists) >= 6 and len(firsts & lasts) >= 2 and all(e[0] < e[-1] for e in lists)


def column_numbers(column: Column, rule: ColumnRule | None = None) -> ParsedNumbers:
    return read_numbers(column.values, rule, column.numeric)


def read_numbers(
    values: pd.Series, rule: ColumnRule | None = None, numeric: Bools | None = None
) -> ParsedNumbers:
    """Reads texts as numbers. With no rule, the texts themselves show their unit.

    Those that are `numeric` were numbers in the file, so their point is a decimal point.
    """
    formatted = ~matches(values, _PLAIN)
    percent = np.zeros(len(values), dtype=bool)
    unit = rule.unit if rule else ""
    if formatted.any():
        texts = _simplified(values[formatted])
        # Ledgers put the minus last. Among a few values, or beside a 2+, a 2- is a grade.
        if rule or (len(values) > _GRADES and not texts.str.endswith("+").any()):
            texts = substitute(texts, "^(.*[0-9])-$", r"-\1")
        units = substitute(texts, WITH_UNIT, r"\2\4").where(matches(texts, WITH_UNIT), "")
        unit = unit if rule else _unit(units[units != ""], len(values))
        # A percentage is a plain number in a workbook, so it is read even if training had none.
        percent[formatted] = (units == "%") & (unit in ("", "%"))
        known = (units == unit) | percent[formatted]
        values = values.mask(formatted, texts.mask(known, substitute(texts, WITH_UNIT, r"\1\3")))
    point, comma = (
        _floats(values, _POINT, ", '’", percent),
        _floats(values, _COMMA, ". '’", percent),
    )
    if numeric is not None:
        comma = np.where(numeric, point, comma)
    if percent.any():
        # Beside 25%, a bare 30 may mean 0.3 or 30. Of the two kinds, the rarer is not read.
        bare = ~percent & (np.abs(np.fmin(point, comma)) > 1)
        unclear = bare if percent.sum() >= bare.sum() else percent
        point[unclear] = comma[unclear] = np.nan
    only = {".": np.isnan(comma) & ~np.isnan(point), ",": np.isnan(point) & ~np.isnan(comma)}
    return ParsedNumbers(point, comma, unit, {mark for mark, found in only.items() if found.any()})


def file_marks(columns: Iterable[Column]) -> set[str]:
    """The decimal marks that the columns of numbers show unambiguously."""
    samples = (read_numbers(c.values.iloc[:_SAMPLE], None, c.numeric[:_SAMPLE]) for c in columns)
    return {mark for sample in samples if sample.readable.mean() > 0.5 for mark in sample.marks}


def number_rule(
    numbers: ParsedNumbers, column: Column, table: RawTable, decimal: str | None
) -> ColumnRule:
    """The rule for a training column. Its decimal mark is the settings', its own, or the file's."""
    ambiguous = numbers.ambiguous.any()
    marks = {decimal} if decimal else numbers.marks
    marks = marks or (file_marks(table.columns) if ambiguous else set())
    mark = min(marks) if len(marks) == 1 else None
    if mark is None and ambiguous:
        mark = usual_mark(numbers, column, table.separator, both_shown=bool(marks))
        if mark is None:
            raise ambiguous_number(numbers, column, table, _SAY_WHICH)
    values = numbers.with_mark(mark)
    yes_no = set(np.unique(values[~np.isnan(values)])) == {0, 1}
    return ColumnRule(column.name, "number", decimal=mark, unit=numbers.unit, yes_no=yes_no)


def usual_mark(
    numbers: ParsedNumbers, column: Column, separator: str | None, both_shown: bool = False
) -> str | None:
    """A point, where custom leaves little doubt that the column's ambiguous numbers use one."""
    # Programs that write decimal commas separate cells with semicolons, and never with commas.
    has_commas = column.values[numbers.ambiguous].str.contains(",", regex=False).any()
    if separator != ";" and not has_commas:
        return "."
    return "." if not both_shown and (separator == "," or numbers.unit in ("$", "£")) else None


def ambiguous_number(
    numbers: ParsedNumbers, column: Column, table: RawTable, remedy: str
) -> InputError:
    """The error for the first value whose size depends on the decimal mark."""
    first = numbers.ambiguous.argmax()  # Values are in the order of the file.
    return InputError(
        f"{table.cite(column, numbers.ambiguous)} in `{column.name}`, which could be "
        f"{numbers.point[first]:g} or {numbers.comma[first]:g}. {remedy}"
    )


def _simplified(texts: pd.Series) -> pd.Series:
    """The texts with ASCII digits, no < or >, a minus for (40), and a zero for "$ -"."""
    if (wide := ~texts.str.isascii()).any():
        narrow = texts[wide].map(lambda text: unicodedata.normalize("NFKC", text).replace("−", "-"))
        texts = texts.mask(wide, narrow)
    texts = substitute(texts, _BOUND, "")
    texts = substitute(texts, rf"^({_SIGN}?) *\((.*)\)$", r"-\1\2")
    texts = substitute(texts, rf"^({_SIGN}) *-$|^- *({_SIGN})$", r"0\1\2")
    return substitute(texts, f" *({_SIGN}) *", r"\1")


def _unit(units: pd.Series, values: int) -> str:
    """The unit that nine in ten `units` share, if most values have one or it is a currency."""
    counts = units.value_counts()
    if not len(units) or counts.iloc[0] < 0.9 * len(units):
        return ""
    unit = str(counts.index[0])
    return unit if unit in CURRENCY or len(units) > max(1, values / 2) else ""


def _floats(values: pd.Series, pattern: str, thousands: str, percent: Bools) -> Floats:
    """The texts that match the pattern as numbers, and NaN for the others."""
    matching = matches(values, pattern)
    text = values[matching]
    if matches(text, f".*[{thousands}].*").any():
        text = substitute(text, f"[{thousands}]", "")
    if percent.any():  # Dividing by 100 would not always give the float that a workbook holds.
        text = text.mask(percent[matching], text + "e-2")
    floats = np.full(len(values), np.nan)
    floats[matching] = text.str.replace(",", ".").astype("float64[pyarrow]").to_numpy(dtype=float)
    return np.where(np.abs(floats) < _LARGEST, floats + 0.0, np.nan)  # Adding 0 turns -0 into 0.
