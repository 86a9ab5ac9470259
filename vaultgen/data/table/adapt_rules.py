"""Adapts the training file's rules to a file that writes dates or numbers in another way.

What the new file shows unambiguously wins. What it leaves open is taken from the training file, or
refused if that could give a wrong value.
"""

from dataclasses import replace

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.data.drift import NumberRange
from vaultgen.data.schema import ColumnRule, Schema
from vaultgen.data.table.dates import date_rule_for_new_rows
from vaultgen.data.table.numbers import (
    CURRENCY,
    ParsedNumbers,
    ambiguous_number,
    column_numbers,
    file_marks,
    usual_mark,
)
from vaultgen.data.table.raw import Column, RawTable, matches
from vaultgen.errors import InputError

_UNKNOWN_MARK = (
    "Nothing in the file shows its `decimal` mark. Save it as an .xlsx workbook, or with commas "
    "between the cells, a decimal point and no mark between thousands."
)


def adapt_rules(
    rules: list[ColumnRule], columns: dict[str, Column], table: RawTable, schema: Schema
) -> dict[str, ColumnRule]:
    """Rules for the columns whose dates or numbers this file may write in its own way."""
    ranges = {summary.name: summary.range for summary in schema.summaries}
    written = [(rule, columns[rule.name]) for rule in rules if not _is_plain(columns[rule.name])]
    marks = file_marks(column for rule, column in written if rule.kind == "number")
    adapted = {}
    for rule, column in written:
        if rule.kind == "date":
            adapted[rule.name] = date_rule_for_new_rows(column, table, rule, schema.day_first)
        elif rule.kind == "number" and (trained := ranges.get(rule.name)):
            if not rule.unit and (unit := column_numbers(column).unit) in CURRENCY:
                rule = replace(rule, unit=unit)
            numbers = column_numbers(column, rule)
            if numbers.ambiguous.any():
                mark = _shown_mark(rule, numbers, marks, schema)
                if mark is None:
                    possible = _possible_marks(rule, numbers, column, table.separator, schema)
                    mark = _likely_mark(possible, numbers, trained, column, table)
                rule = replace(rule, decimal=mark)
            if rule.unit != "%":
                _refuse_unclear_percentages(numbers.with_mark(rule.decimal), trained, column, table)
            adapted[rule.name] = rule
    return adapted


def _is_plain(column: Column) -> bool:
    """Whether it holds only whole numbers and typed ones, which can be read in one way only."""
    return bool((column.numeric | matches(column.values, "|-?[0-9]+")).all())


def _shown_mark(
    rule: ColumnRule, numbers: ParsedNumbers, in_file: set[str], schema: Schema
) -> str | None:
    """The decimal mark that the column's unambiguous numbers show, or else the file's."""
    # If the training file had both marks, other columns say nothing about this one.
    mixed = rule.decimal and len(schema.decimal_marks) == 2
    shown = numbers.marks or (set() if mixed else in_file)
    return min(shown) if len(shown) == 1 else None


def _possible_marks(
    rule: ColumnRule, numbers: ParsedNumbers, column: Column, separator: str | None, schema: Schema
) -> set[str]:
    """The decimal marks that the training file, or else custom, makes likely for this file."""
    trained = {rule.decimal} if rule.decimal else schema.decimal_marks
    # Another separator suggests another program, which may have another mark.
    other_program = separator in (",", ";") and schema.separator not in (None, separator)
    if len(trained) == 1 and not other_program:
        return trained
    separator = separator or schema.separator
    if separator == ";":
        return {".", ","}
    usual = usual_mark(numbers, column, separator)
    return {usual} if usual else set()


def _likely_mark(
    possible: set[str],
    numbers: ParsedNumbers,
    trained: NumberRange,
    column: Column,
    table: RawTable,
) -> str:
    """The one possible mark that does not put the values far outside the training range."""
    readings = {mark: numbers.with_mark(mark)[numbers.ambiguous] for mark in ".,"}
    near = {mark for mark, values in readings.items() if trained.is_far(values).mean() <= 0.5}
    marks = possible & near if near else possible
    if len(marks) == 1:
        return min(marks)
    if marks and (usual := usual_mark(numbers, column, table.separator)):
        return usual
    raise ambiguous_number(numbers, column, table, _UNKNOWN_MARK)


def _refuse_unclear_percentages(
    values: Floats, trained: NumberRange, column: Column, table: RawTable
) -> None:
    """Refuses 25% where the training file, by the size of its numbers, would have 25."""
    percentages = column.values.str.endswith("%").to_numpy(dtype=bool) & (np.abs(values) > 0)
    if percentages.any() and trained.middle > max(1, 10 * np.median(np.abs(values[percentages]))):
        first = values[percentages.argmax()]
        raise InputError(
            f"{table.cite(column, percentages)} in `{column.name}`, which could be {first:g} or "
            f"{100 * first:g}: the training file has larger numbers there, with no percent sign. "
            "Write the column alike in both files."
        )
