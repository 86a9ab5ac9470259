"""Gives each column a role, and a rule by which to read it. docs/own-data.md has the table."""

from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Bools, Floats
from vaultgen.data.audit import NOT_AS_DATES, SEVERAL_UNITS, ColumnReport, Doubt, Role
from vaultgen.data.schema import ColumnRule
from vaultgen.data.table import identifiers as ids
from vaultgen.data.table.categories import BLANK, read_categories
from vaultgen.data.table.cells import parse_column
from vaultgen.data.table.dates import date_rule, look_like_dates, look_like_times
from vaultgen.data.table.gaps import ERRORS, gap_markers, gap_values, without_rare
from vaultgen.data.table.numbers import (
    WITH_UNIT,
    ParsedNumbers,
    are_bounds,
    are_ticked_answers,
    are_too_large,
    column_numbers,
    number_rule,
)
from vaultgen.data.table.raw import Column, RawTable, matches
from vaultgen.data.table.sentences import are_sentences
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings

_FEW = 10
_ROLES = {
    "number": Role.NUMBER,
    "clock": Role.NUMBER,
    "date": Role.DATE,
    "category": Role.CATEGORY,
    "text": Role.WORDS,
}


class ColumnReading(NamedTuple):
    """A column with its role. A feature has a rule, and a value for each row, NaN for a gap."""

    report: ColumnReport
    rule: ColumnRule | None = None
    values: Floats | None = None

    def left_out(self, role: Role, why: str = "") -> "ColumnReading":
        """The same column with a role that gives no feature."""
        report = self.report
        return ColumnReading(ColumnReport(report.name, role, report.distinct, report.gaps, why=why))

    def with_remark(self, doubt: Doubt | None = None, chosen: bool = False) -> "ColumnReading":
        """The same column, with a doubt or the settings' choice recorded in its report."""
        return self._replace(report=replace(self.report, doubt=doubt, chosen=chosen))


class ColumnReader:
    """Decides the role of one column and parses it. `settings` come from `resolve_columns`."""

    def __init__(self, column: Column, table: RawTable, settings: DataSettings) -> None:
        self.column, self.name, self.table, self.settings = column, column.name, table, settings
        self.gaps = gap_values(column, settings.missing)

    @cached_property
    def numbers(self) -> ParsedNumbers:
        return column_numbers(self.column)

    def read(self) -> ColumnReading:
        name, settings = self.name, self.settings
        if name in settings.categorical:
            return self._as_category(exact=True).with_remark(chosen=True)
        if name in settings.numeric:
            return self.as_quantity("numeric").with_remark(chosen=True)
        if name in settings.text:
            return self._as_text().with_remark(chosen=True)
        splitting = {settings.order_by: Role.ORDER, settings.group: Role.GROUP}
        if name in splitting or name in settings.drop:
            return self._unread(splitting.get(name, Role.DROPPED)).with_remark(chosen=True)
        return self._by_content()

    def as_quantity(self, key: str) -> ColumnReading:
        """Reads the column as numbers or dates, because the setting `key` says so."""
        column, dates, readable = self.column, look_like_dates(self.column), self.numbers.readable
        if dates.any() and column.counts[dates].sum() >= column.counts[readable].sum():
            return self._as_date()
        if not readable.any():
            raise InputError(
                f"`{key}` names `{self.name}`, which holds neither numbers nor dates: "
                f"{self.table.cite(column, ~self.gaps)}. Name another column."
            )
        return self._as_number()

    def _by_content(self) -> ColumnReading:
        column, name = self.column, self.name
        present = ~(self.gaps | column.values.isin(ERRORS).to_numpy())
        values, rows = column.values[present], int(column.counts[present].sum())
        if not rows or column.nested:
            return self._unread(Role.NESTED if column.nested else Role.EMPTY)
        if column.outside and rows < len(column.codes) / 2:
            return self._unread(Role.UNNAMED)
        if len(values) == 1:
            return self._as_tick(present[column.codes])

        filled = present & ~gap_values(column, self.settings.missing, numbers=True)
        filled &= not column.nominal  # Declared categories are no quantities.
        numbers, dates = self.numbers, look_like_dates(column)
        dates = dates & (not column.quantity)
        if self._mostly(dates, filled) and dates.sum() >= 0.9 * numbers.readable.sum():
            return self._as_date()
        if self._mostly(look_like_times(column.values), filled):
            return self._by_rule(ColumnRule(name, "clock"), "in hours")
        if are_ticked_answers(column.values[filled]):
            return self._as_category(how="each set of ticked answers is one category")
        numeric = self._mostly(numbers.readable, filled) and not self._are_bands(filled)
        if not numeric and self._are_too_large(filled):
            return self._unread(Role.HUGE)
        numeric = numeric and not self._are_mixed_codes(filled)
        found = (
            np.fmin(numbers.point, numbers.comma)[numbers.readable & filled] if numeric else None
        )
        if found is not None and (found % 1 != 0).any():
            return self._as_number()
        if why := ids.why_an_id(column, values, rows, found):
            return self._unread(Role.ID, why)
        if found is not None and (column.quantity or not ids.are_codes(name, values)):
            return self._as_number().with_remark(
                Doubt.ID if ids.may_be_ids(name, found, rows) else None
            )
        if are_sentences(name, values, rows):
            return self._as_text()
        if len(values) > 0.9 * rows:
            return self._unread(Role.TEXT)
        if not ids.may_identify(name, values, rows):
            return self._as_category()
        marked = values[~matches(values, "[0-9.,]+")]  # Bare numbers are as likely to be codes.
        amounts = found is None and matches(marked, WITH_UNIT).sum() > len(marked) / 2
        return self._as_category(how=SEVERAL_UNITS if amounts else "").with_remark(Doubt.GROUP)

    def _mostly(self, readable: Bools, filled: Bools) -> bool:
        """Whether the `filled` values that are not `readable` are few enough to be typos."""
        good, odd = readable & filled, ~readable & filled
        cells, typos = self.column.counts[good].sum(), self.column.counts[odd].sum()
        if good.sum() > _FEW or not typos:  # One word, such as "not tested", may fill most cells.
            return bool(good.sum() > odd.sum() and (cells > typos or odd.sum() == 1))
        return bool(typos <= max(1, cells / 100) and cells > 3 * typos)  # 0, 1, 2, 3+ are levels.

    def _are_bands(self, filled: Bools) -> bool:
        """Whether the values are a few ranges, such as <5, 5 and >5, and so categories."""
        readable, bounds = self.numbers.readable & filled, are_bounds(self.column.values)
        exact, limits = (self.numbers.with_mark(".")[readable & kind] for kind in (~bounds, bounds))
        touching = len(exact) < 2 or np.isin(limits, exact).any()
        return bool(len(limits) and len(exact) <= _FEW and touching)

    def _are_too_large(self, filled: Bools) -> bool:
        large = are_too_large(self.column.values)
        return bool(large.any()) and self._mostly(self.numbers.readable | large, filled)

    def _are_mixed_codes(self, filled: Bools) -> bool:
        """Whether whole numbers stand among many codes such as `PC 17599`, and so are codes too."""
        values, readable = self.column.values, self.numbers.readable
        coded = (filled & ~readable & matches(values, r"\pL.*[0-9].*")).sum()
        plain = matches(values[filled & readable], "[0-9]+").all()
        return bool(plain and coded > max(_FEW, filled.sum() / 10))

    def _as_tick(self, marked: Bools) -> ColumnReading:
        """Reads a column with one value: a constant or, if many rows are blank, a ticked box."""
        if marked.mean() > 0.9 or marked.sum() < 2 or (self.column.filled != marked).any():
            return self._unread(Role.CONSTANT)
        names = (BLANK, *read_categories(self.column, self.settings.missing).names)
        return self._by_rule(ColumnRule(self.name, "category", names), "a blank is a category")

    def _as_number(self) -> ColumnReading:
        numbers, values = self.numbers, self.column.values
        rule, how = number_rule(numbers, self.column, self.table, self.settings.decimal), ""
        if "," in numbers.marks or (rule.decimal == "," and numbers.ambiguous.any()):
            how = "decimal commas"
        elif values[numbers.readable].str.contains(",", regex=False).any():
            how = "commas between thousands"
        elif matches(values, "|4[0-6][0-9]{3}").all():  # The days of 2009 to 2028.
            how = NOT_AS_DATES
        unit = "percentages as fractions" if rule.unit == "%" else rule.unit and f"in {rule.unit}"
        return self._by_rule(rule, how, unit)

    def _as_date(self) -> ColumnReading:
        rule = ColumnRule(self.name, "date", day_first=self.settings.day_first)
        rule = date_rule(self.column, self.table, rule)
        order = {True: "day first", False: "month first", None: ""}[rule.day_first]
        years = f"two-digit years as {first} to {first + 99}" if (first := rule.first_year) else ""
        return self._by_rule(rule, order, years)

    def _as_category(self, exact: bool = False, how: str = "") -> ColumnReading:
        words = read_categories(self.column, self.settings.missing, exact)
        merged = "spellings such as Yes and yes are one category" * words.merged
        return self._by_rule(ColumnRule(self.name, "category", words.names), how, merged)

    def _as_text(self) -> ColumnReading:
        texts = read_categories(self.column, self.settings.missing, exact=True).names
        return self._by_rule(ColumnRule(self.name, "text", texts))

    def _unread(self, role: Role, why: str = "") -> ColumnReading:
        """The column with a role for which its cells need no parsing."""
        counts = int((~self.gaps).sum()), int(self.column.counts[self.gaps].sum())
        return ColumnReading(ColumnReport(self.name, role, *counts, why=why))

    def _by_rule(self, rule: ColumnRule, *how: str) -> ColumnReading:
        """Parses the column. `how` are remarks for its report."""
        cells = parse_column(self.column, rule, self.settings.missing)
        absent, bounded = np.isnan(cells.values), "bounds read at their limit" * bool(cells.bounds)
        report = ColumnReport(
            self.name,
            _ROLES[rule.kind],
            distinct=len(np.unique(cells.values[~absent])),
            gaps=int(absent.sum()),
            markers=without_rare(gap_markers(self.column, cells.gaps)),
            unreadable=int(cells.unreadable.sum()),
            examples=self.table.examples(self.column, cells.unreadable),
            reading=", ".join(filter(None, (*how, bounded))),
            bounds=cells.bounds,
        )
        return ColumnReading(report, rule, cells.values)
