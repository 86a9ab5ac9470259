"""Reads new rows by the training file's schema: a test file, rows to predict, or a DataFrame."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from vaultgen.arrays import Bools, Floats, Ints
from vaultgen.data.audit import Cell
from vaultgen.data.dataset import Feature, categories_of
from vaultgen.data.drift import Drift, NumberRange
from vaultgen.data.judging.notices import counted
from vaultgen.data.preprocessing import as_dataframe
from vaultgen.data.schema import ColumnRule, Schema
from vaultgen.data.table.cells import matrix, read_cells
from vaultgen.data.table.dates import date_rule_for_new_rows
from vaultgen.data.table.grid import Column, Grid, column_names, fold, listing, matches
from vaultgen.data.table.numbers import (
    CURRENCY,
    Numbers,
    ambiguous_number,
    column_numbers,
    file_marks,
    usual_mark,
)
from vaultgen.errors import InputError

_UNKNOWN_MARK = (
    "Nothing in the file shows its `decimal` mark. Save it as an .xlsx workbook, or with commas "
    "between the cells, a decimal point and no mark between thousands."
)


class FlaggedCells(NamedTuple):
    """The cells of one column that are unreadable, or that hold a new category."""

    column: str
    cells: int
    first: Cell


@dataclass(frozen=True, eq=False)
class FurtherRows:
    X: Floats
    features: tuple[Feature, ...]  # The training file's, with any unseen categories appended.
    numbers: Ints
    unseen: tuple[FlaggedCells, ...]
    unreadable: tuple[FlaggedCells, ...]
    drift: tuple[Drift, ...]

    @property
    def frame(self) -> Any:
        """The rows as a pipeline takes them."""
        names = [feature.name for feature in self.features]
        return as_dataframe(self.X, names, categories_of(self.features))

    @property
    def problems(self) -> list[str]:
        """The reasons not to trust a model's answers for these rows. None quotes a cell."""
        return [each.message for each in self.drift if each.severe]

    def warnings(self, quoting: bool = True) -> list[str]:
        """Lesser differences from the training file. For a note, turn `quoting` of cells off."""
        kinds = (
            (self.unseen, "a category that the training file does not have"),
            (self.unreadable, "something unreadable, which counts as a gap"),
        )
        return [
            f"In “{column}”, {counted(cells, 'cell')} hold{'s' * (cells == 1)} {what}: "
            + (f"row {first.row} has {first.text!r}." if quoting else f"see row {first.row}.")
            for flagged, what in kinds
            for column, cells, first in flagged
        ] + [each.message for each in self.drift if not each.severe]


def read_further(schema: Schema, grid: Grid) -> FurtherRows:
    columns = by_training_name(schema, grid)
    rules = [each for rule in schema.rules for each in _rules_for(rule, columns)]
    if absent := [rule.name for rule in rules if rule.name not in columns]:
        raise InputError(
            f"it lacks {'a column' if len(absent) == 1 else 'columns'} that the models learned "
            f"from: {listing(absent)}. Its columns are {listing(grid.names)}."
        )
    adapted = _adapt_rules(rules, columns, grid, schema)
    features, values, unseen, unreadable = [], [], [], []
    for rule in rules:
        column = columns[rule.name]
        missing = schema.missing if rule.name in schema.names else None  # Hour 0 is no gap.
        cells = read_cells(column, adapted.get(rule.name, rule), missing)
        features += [replace(f, categories=f.categories + cells.unseen) for f in rule.features]
        values.append((rule, cells.values))
        unreadable += _flag(column, grid, cells.unreadable)
        if cells.unseen:
            unseen += _flag(column, grid, cells.values >= len(rule.categories))
    X = matrix(values, np.arange(len(grid.numbers)))
    drift = schema.find_drift(X)
    _refuse_unreadable_columns(unreadable, drift, len(X))
    return FurtherRows(X, tuple(features), grid.numbers, tuple(unseen), tuple(unreadable), drift)


def by_training_name(schema: Schema, grid: Grid) -> dict[str, Column]:
    """The table's columns, each under the training file's name for it if there is one."""
    names = grid.names
    if names == column_names([""] * len(names)) and schema.names[0] == "column 1":
        if len(names) > len(schema.names):
            raise InputError(
                f"it has {len(names)} columns, and the training file has {len(schema.names)}. "
                "With no header they are matched by position, so remove the others."
            )
        if len(names) == len(schema.names) - 1:
            names = [name for name in schema.names if name != schema.target]
    unmatched = {fold(name): name for name in schema.names if name not in names}
    columns = {}
    for name, column in zip(names, grid.columns, strict=True):
        name = name if name in schema.names else unmatched.pop(fold(name), name)
        columns[name] = replace(column, name=name)
    for rule in schema.rules:
        if (second := f"{rule.name} (2)") in columns and second not in schema.names:
            raise InputError(f"two columns are named `{rule.name}`. Rename or remove one.")
    return columns


def _rules_for(rule: ColumnRule, columns: dict[str, Column]) -> list[ColumnRule]:
    """The rule or, for a date that is given as its year, month and so on, one for each of those."""
    if rule.name in columns or not all(feature.name in columns for feature in rule.features):
        return [rule]
    return [
        ColumnRule(each.name, "number", decimal=".", features=(each,)) for each in rule.features
    ]


def _adapt_rules(
    rules: list[ColumnRule], columns: dict[str, Column], grid: Grid, schema: Schema
) -> dict[str, ColumnRule]:
    """Rules for the columns whose dates or numbers this file may write in its own way."""
    ranges = {summary.name: summary.range for summary in schema.summaries}
    written = [(rule, columns[rule.name]) for rule in rules if not _is_plain(columns[rule.name])]
    marks = file_marks(column for rule, column in written if rule.kind == "number")
    adapted = {}
    for rule, column in written:
        if rule.kind == "date":
            adapted[rule.name] = date_rule_for_new_rows(column, grid, rule, schema.day_first)
        elif rule.kind == "number" and (trained := ranges.get(rule.name)):
            if not rule.unit and (unit := column_numbers(column).unit) in CURRENCY:
                rule = replace(rule, unit=unit)
            numbers = column_numbers(column, rule)
            if numbers.doubtful.any():
                mark = _shown_mark(rule, numbers, marks, schema) or _likely_mark(
                    _possible_marks(rule, grid, schema), numbers, trained, column, grid
                )
                rule = replace(rule, decimal=mark)
            if rule.unit != "%":
                _refuse_unclear_percentages(numbers.settled(rule.decimal), trained, column, grid)
            adapted[rule.name] = rule
    return adapted


def _is_plain(column: Column) -> bool:
    """Whether it holds only whole numbers and typed ones, which can be read in one way only."""
    return bool((column.numeric | matches(column.values, "|-?[0-9]+")).all())


def _shown_mark(
    rule: ColumnRule, numbers: Numbers, in_file: set[str], schema: Schema
) -> str | None:
    """The decimal mark that the column's unambiguous numbers show, or else the file's."""
    # If the training file had both marks, other columns say nothing about this one.
    mixed = rule.decimal and len(schema.decimal_marks) == 2
    shown = numbers.marks or (set() if mixed else in_file)
    return min(shown) if len(shown) == 1 else None


def _possible_marks(rule: ColumnRule, grid: Grid, schema: Schema) -> set[str]:
    """The training file's decimal mark, unless the separator shows another program at work."""
    if schema.separator and grid.separator != schema.separator:
        if grid.separator == ",":
            return {"."}
        if grid.separator == ";":
            return {".", ","}
    return {rule.decimal} if rule.decimal else schema.decimal_marks or {".", ","}


def _likely_mark(
    possible: set[str], numbers: Numbers, trained: NumberRange, column: Column, grid: Grid
) -> str:
    """The one possible mark that does not put the values far outside the training range."""
    readings = {mark: numbers.settled(mark)[numbers.doubtful] for mark in ".,"}
    near = {mark for mark, values in readings.items() if trained.is_far(values).mean() <= 0.5}
    marks = possible & near if near else possible
    if len(marks) == 1:
        return min(marks)
    if marks and (usual := usual_mark(numbers, column, grid.separator)):
        return usual
    raise ambiguous_number(numbers, column, grid, _UNKNOWN_MARK)


def _refuse_unclear_percentages(
    values: Floats, trained: NumberRange, column: Column, grid: Grid
) -> None:
    """Refuses 25% where the training file, by the size of its numbers, would have 25."""
    percentages = column.values.str.endswith("%").to_numpy(dtype=bool) & (np.abs(values) > 0)
    if percentages.any() and trained.middle > max(1, 10 * np.median(np.abs(values[percentages]))):
        first = values[percentages.argmax()]
        raise InputError(
            f"{grid.cite(column, percentages)} in `{column.name}`, which could be {first:g} or "
            f"{100 * first:g}: the training file has larger numbers there, with no percent sign. "
            "Write the column alike in both files."
        )


def _refuse_unreadable_columns(
    unreadable: list[FlaggedCells], drift: tuple[Drift, ...], rows: int
) -> None:
    """Refuses a column of which most cells are unreadable, unless that was so in training."""
    more_gaps = {each.column for each in drift if each.kind == "gaps"}
    for column, cells, first in unreadable:
        if cells > max(1, rows / 2) and column in more_gaps:
            raise InputError(
                f"most cells of `{column}` cannot be read as in the training file: row {first.row} "
                f"has `{first.text}`. Write the column alike in both files, or list it in `drop`."
            )


def _flag(column: Column, grid: Grid, rows: Bools) -> list[FlaggedCells]:
    """One record for these rows, or none if there are none."""
    examples = grid.examples(column, rows)
    return [FlaggedCells(column.name, int(rows.sum()), examples[0])] if examples else []
