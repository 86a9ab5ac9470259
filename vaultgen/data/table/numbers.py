"""Cells as numbers: decimal commas, thousands marks, currency signs and units."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from vaultgen.arrays import Bools, Floats
from vaultgen.data.table.grid import Column, Grid, matches, substitute
from vaultgen.errors import InputError

_EXPONENT = r"(?:[eE][-+]?[0-9]+)?"
_PLAIN = rf"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+){_EXPONENT}"
_POINT = rf"{_PLAIN}|[-+]?[1-9][0-9]{{0,2}}(?:(?:,[0-9]{{2}})*[, '’][0-9]{{3}})+(?:\.[0-9]*)?"
_COMMA = rf"[-+]?(?:[0-9]+|[1-9][0-9]{{0,2}}(?:[. '’][0-9]{{3}})+)(?:,[0-9]+)?{_EXPONENT}"
_CURRENCY = "[$€£¥₹₩]"
_DIGITS = r"[-+]?\.?[0-9](?:[0-9.,'’ ]*[0-9])?"
_WITH_UNIT = (
    rf"^(-?)({_CURRENCY}|USD|EUR|GBP|CHF|R\$)? ?({_DIGITS}) ?([^-+0-9\s.,:/][^-+\s]{{0,9}})?$"
)
_LARGEST = 1e30  # Trees compute in float32, which ends soon after.
_SAMPLE = 500
_GRADES = 12

# A number that a program stored is never in doubt. An exponent, e0, keeps it so as text.
DOUBTFUL = r"^(-?[1-9][0-9]{0,2}\.[0-9]{3})$"


@dataclass(frozen=True, eq=False)
class Numbers:
    """Both readings of each distinct value, NaN where it is no number."""

    point: Floats
    comma: Floats
    unit: str = ""

    @property
    def readable(self) -> Bools:
        return ~(np.isnan(self.point) & np.isnan(self.comma))

    @property
    def doubtful(self) -> Bools:
        """Such as 1,234."""
        return np.asarray(np.abs(self.point - self.comma) > 0)

    @property
    def marks(self) -> set[str]:
        """The decimal marks of the values that can be read in one way only."""
        found = {".": np.isnan(self.comma), ",": np.isnan(self.point)}
        return {mark for mark, only in found.items() if (only & self.readable).any()}


def read_numbers(values: pd.Series) -> Numbers:
    wide = ~values.str.isascii()
    if wide.any():
        values = values.mask(wide, values[wide].map(_narrow))
    if values.str.endswith(")").any():  # An accountant's minus.
        values = substitute(values, rf"^({_CURRENCY}?) *\((.*)\)$", r"-\1\2")
    if matches(
        values.iloc[:_SAMPLE], f".*{_CURRENCY}.*"
    ).any():  # An accountant's zero, and padding.
        values = substitute(values, rf"^({_CURRENCY}) *-$|^- *({_CURRENCY})$", r"0\1\2")
        values = substitute(values, f" *({_CURRENCY}) *", r"\1")
    # Ledgers put the minus last. Among a few values, or beside a 2+, a 2- is a grade.
    if len(values) > _GRADES and values.str.endswith("-").any():
        grades = values.str.endswith("+").any()
        values = values if grades else substitute(values, "^(.*[0-9])-$", r"-\1")
    plain = matches(values.iloc[:_SAMPLE], _PLAIN).mean() > 0.9
    values, unit = (values, "") if plain else _without_unit(values)
    return Numbers(_floats(values, _POINT, ", '’"), _floats(values, _COMMA, ". '’"), unit)


def file_marks(columns: Iterable[Column]) -> set[str]:
    """The decimal marks that the columns of numbers show beyond doubt."""
    samples = (read_numbers(column.values.iloc[:_SAMPLE]) for column in columns)
    return {mark for sample in samples if sample.readable.mean() > 0.5 for mark in sample.marks}


def settle(numbers: Numbers, column: Column, grid: Grid, decimal: str | None) -> tuple[Floats, str]:
    """One number for each distinct value, and words for how they were read."""
    mark = decimal or _mark(numbers, column, grid)
    first, second = (numbers.comma, numbers.point)[:: 1 if mark == "," else -1]
    reading = []
    if "," in numbers.marks or (mark == "," and numbers.doubtful.any()):
        reading.append("decimal commas")
    elif column.values[numbers.readable].str.contains(",", regex=False).any():
        reading.append("commas between thousands")
    if numbers.unit:
        reading.append(f"in {numbers.unit}")
    return np.where(np.isnan(first), second, first), ", ".join(reading)


def _mark(numbers: Numbers, column: Column, grid: Grid) -> str:
    """The decimal mark of the doubtful values: the column's, or else the file's."""
    if not numbers.doubtful.any():
        return "."
    marks = numbers.marks or file_marks(grid.columns)
    if len(marks) == 1:
        return marks.pop()
    commas = column.values[numbers.doubtful].str.contains(",", regex=False).any()
    # Programs that write decimal commas separate cells with semicolons, and never with commas.
    if (grid.separator != ";" and not commas) or (grid.separator == "," and not marks):
        return "."
    row = column.first_row(numbers.doubtful)
    value = column.codes[row]
    raise InputError(
        f"row {grid.numbers[row]} has `{column.text(row)}` in `{column.name}`, which could be "
        f"{numbers.point[value]:g} or {numbers.comma[value]:g}. Say which mark starts the "
        'decimals, with `decimal = "."` or `decimal = ","` under [data] in vaultgen.toml.'
    )


def _narrow(text: str) -> str:
    """Full-width digits, no-break spaces and the minus sign as their plain forms."""
    return unicodedata.normalize("NFKC", text).replace("−", "-")


def _without_unit(values: pd.Series) -> tuple[pd.Series, str]:
    """Takes off a unit or currency sign, if it is the only one and most numbers carry it."""
    numbers = values[matches(values, _WITH_UNIT)]
    units = substitute(numbers, _WITH_UNIT, r"\2\4")
    found = units[units != ""]
    if found.nunique() != 1 or len(found) <= max(1, len(numbers) / 2):
        return values, ""
    return substitute(values, _WITH_UNIT, r"\1\3"), str(found.iloc[0])


def _floats(values: pd.Series, pattern: str, thousands: str) -> Floats:
    matching = matches(values, pattern)
    text = values[matching]
    if matches(text, f".*[{thousands}].*").any():
        text = substitute(text, f"[{thousands}]", "")
    floats = np.full(len(values), np.nan)
    floats[matching] = text.str.replace(",", ".").astype("float64[pyarrow]").to_numpy(dtype=float)
    return np.where(np.abs(floats) < _LARGEST, floats + 0.0, np.nan)  # Adding 0 turns -0 into 0.
