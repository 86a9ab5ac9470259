"""Parses a column by its rule. Training rows, test rows and rows to predict all pass here."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from vaultgen.arrays import Bools, Floats, Ints
from vaultgen.data.schema import ColumnRule
from vaultgen.data.table.categories import BLANK, clean_texts, match_categories, truth_value
from vaultgen.data.table.dates import clock_hours, date_parts, read_dates
from vaultgen.data.table.gaps import ERRORS, custom_gap_markers, gap_values
from vaultgen.data.table.numbers import are_bounds, column_numbers, read_numbers
from vaultgen.data.table.raw import Column
from vaultgen.settings import Missing


class ParsedColumn(NamedTuple):
    """The values of a column, and which of its cells gave none."""

    values: Floats  # For each row. NaN for a gap, and for an unreadable cell.
    gaps: Bools  # Which of the column's distinct texts mark a gap.
    unreadable: Bools  # For each row.
    bounds: int = 0  # Cells such as <0.1.
    unseen: tuple[str, ...] = ()  # Categories that the rule lacks. Their codes follow its own.


def parse_column(column: Column, rule: ColumnRule, missing: Missing) -> ParsedColumn:
    if rule.kind in ("category", "text"):
        return _categories(column, rule, missing)
    gaps = gap_values(column, missing, numbers=True)
    if rule.kind == "date":
        values = read_dates(column, rule)
    elif rule.kind == "clock":
        values = clock_hours(column.values)
        gaps = gaps & ~(column.numeric & (values == 0))  # Midnight, even if 0 marks a gap.
    else:
        values = column_numbers(column, rule).with_mark(rule.decimal)
        if rule.yes_no:
            words = np.array([truth_value(text) for text in clean_texts(column)], dtype=float)
            values = np.where(np.isnan(values), words, values)
        if markers := custom_gap_markers(column, missing):  # -999 also stands for -999.0.
            exact = (written := pd.Series(markers, dtype="str"))[~are_bounds(written)]
            numbers = read_numbers(exact, rule).with_mark(rule.decimal)
            gaps = gaps | (np.isin(values, numbers) & ~are_bounds(column.values))
    values = np.where(gaps, np.nan, values)
    bounds = int(column.counts[are_bounds(column.values) & ~np.isnan(values)].sum())
    return ParsedColumn(
        values[column.codes], gaps, (np.isnan(values) & ~gaps)[column.codes], bounds
    )


def _categories(column: Column, rule: ColumnRule, missing: Missing) -> ParsedColumn:
    texts = np.array(clean_texts(column), dtype=object)
    if BLANK in rule.categories:
        texts[texts == ""] = BLANK
    named = pd.Series(texts).isin(rule.categories).to_numpy()
    gaps = (gap_values(column, missing, alone=True) | (texts == "")) & ~named
    errors = column.values.isin(ERRORS).to_numpy() & ~gaps
    if rule.kind == "text":
        positions = pd.Index(rule.categories, dtype=object).get_indexer(
            pd.Index(texts, dtype=object)
        )
    else:
        positions = match_categories(texts.tolist(), rule.categories)
    codes = np.where(gaps | errors, np.nan, positions)
    new = codes == -1
    unseen, positions = np.unique(texts[new], return_inverse=True)
    codes[new] = len(rule.categories) + positions
    return ParsedColumn(codes[column.codes], gaps, errors[column.codes], unseen=tuple(unseen))


def feature_matrix(columns: Sequence[tuple[ColumnRule, Floats]], rows: Ints) -> Floats:
    """The features of these rows, from each column's rule and values."""
    X, at = np.empty((len(rows), sum(len(rule.features) for rule, _ in columns))), 0
    for rule, values in columns:
        parts = date_parts(values[rows]) if rule.parts else {}
        for feature in [parts[part] for part in rule.parts] or [values[rows]]:
            X[:, at], at = feature, at + 1
    return X
