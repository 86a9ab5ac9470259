"""Turns a column into values by its rule. Training, test and new rows all come this way."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from vaultgen.arrays import Bools, Floats, Ints
from vaultgen.data.schema import ColumnRule
from vaultgen.data.table.dates import clock_hours, date_parts, read_dates
from vaultgen.data.table.grid import Column
from vaultgen.data.table.numbers import are_bounds, column_numbers, read_numbers
from vaultgen.data.table.words import (
    BLANK,
    ERRORS,
    gap_values,
    look_up,
    own_markers,
    spellings,
    truth_value,
)
from vaultgen.settings import Missing


class Cells(NamedTuple):
    values: Floats  # For each row. NaN for a gap, and for an unreadable cell.
    gaps: Bools  # Which of the column's distinct texts mark a gap.
    unreadable: Bools  # For each row.
    bounds: int = 0  # Cells such as <0.1.
    unseen: tuple[str, ...] = ()  # Categories that the rule lacks. Their codes follow its own.


def read_cells(column: Column, rule: ColumnRule, missing: Missing) -> Cells:
    if rule.kind == "category":
        return _categories(column, rule, missing)
    gaps = gap_values(column, missing, numbers=True)
    if rule.kind == "date":
        values = read_dates(column, rule)
    elif rule.kind == "clock":
        values = clock_hours(column.values)
        gaps = gaps & ~(column.numeric & (values == 0))  # Midnight, even if 0 marks a gap.
    else:
        values = column_numbers(column, rule).settled(rule.decimal)
        if rule.yes_no:
            words = np.array([truth_value(text) for text in spellings(column)], dtype=float)
            values = np.where(np.isnan(values), words, values)
        if markers := own_markers(column, missing):  # -999 also stands for -999.0.
            exact = (written := pd.Series(markers, dtype="str"))[~are_bounds(written)]
            numbers = read_numbers(exact, rule).settled(rule.decimal)
            gaps = gaps | (np.isin(values, numbers) & ~are_bounds(column.values))
    values = np.where(gaps, np.nan, values)
    bounds = int(column.counts[are_bounds(column.values) & ~np.isnan(values)].sum())
    return Cells(values[column.codes], gaps, (np.isnan(values) & ~gaps)[column.codes], bounds)


def _categories(column: Column, rule: ColumnRule, missing: Missing) -> Cells:
    texts = np.array(spellings(column), dtype=object)
    if BLANK in rule.categories:
        texts[texts == ""] = BLANK
    named = pd.Series(texts).isin(rule.categories).to_numpy()
    gaps = (gap_values(column, missing, alone=True) | (texts == "")) & ~named
    errors = column.values.isin(ERRORS).to_numpy() & ~gaps
    codes = np.where(gaps | errors, np.nan, look_up(texts.tolist(), rule.categories))
    new = codes == -1
    unseen, positions = np.unique(texts[new], return_inverse=True)
    codes[new] = len(rule.categories) + positions
    return Cells(codes[column.codes], gaps, errors[column.codes], unseen=tuple(unseen))


def matrix(columns: Sequence[tuple[ColumnRule, Floats]], rows: Ints) -> Floats:
    """The features of these rows, from each column's rule and values."""
    X, at = np.empty((len(rows), sum(len(rule.features) for rule, _ in columns))), 0
    for rule, values in columns:
        parts = date_parts(values[rows]) if rule.parts else {}
        for feature in [parts[part] for part in rule.parts] or [values[rows]]:
            X[:, at], at = feature, at + 1
    return X
