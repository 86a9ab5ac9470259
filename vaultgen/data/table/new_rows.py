"""Reads new rows by the training file's schema: a test file, rows to predict, or a DataFrame."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from vaultgen.arrays import Bools, Floats, Ints
from vaultgen.data.audit import Cell
from vaultgen.data.checks.notices import counted
from vaultgen.data.dataset import Feature, categories_of
from vaultgen.data.drift import Drift
from vaultgen.data.preprocessing import as_dataframe
from vaultgen.data.schema import ColumnRule, Schema
from vaultgen.data.table.adapt_rules import adapt_rules
from vaultgen.data.table.cells import feature_matrix, parse_column
from vaultgen.data.table.raw import Column, RawTable, column_names, list_names, match_key
from vaultgen.errors import InputError


class FlaggedCells(NamedTuple):
    """The cells of one column that are unreadable, or that hold a new category."""

    column: str
    cells: int
    first: Cell


@dataclass(frozen=True, eq=False)
class NewRows:
    """The features of new rows, and all in them that differs from the training file."""

    X: Floats
    features: tuple[Feature, ...]  # The training file's, with any unseen categories appended.
    numbers: Ints
    unseen: tuple[FlaggedCells, ...]
    unreadable: tuple[FlaggedCells, ...]
    drift: tuple[Drift, ...]
    table: RawTable  # The cells as written, under the training file's column names.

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


def apply_schema(schema: Schema, table: RawTable) -> NewRows:
    """Reads the features of these rows, and compares them with those of the training rows."""
    columns = by_training_name(schema, table)
    rules = [each for rule in schema.rules for each in _rules_for(rule, columns)]
    if absent := [rule.name for rule in rules if rule.name not in columns]:
        raise InputError(
            f"it lacks {'a column' if len(absent) == 1 else 'columns'} that the models learned "
            f"from: {list_names(absent)}. Its columns are {list_names(table.names)}."
        )
    adapted = adapt_rules(rules, columns, table, schema)
    features, values, unseen, unreadable = [], [], [], []
    for rule in rules:
        column = columns[rule.name]
        missing = schema.missing if rule.name in schema.names else None  # Hour 0 is no gap.
        cells = parse_column(column, adapted.get(rule.name, rule), missing)
        features += [replace(f, categories=f.categories + cells.unseen) for f in rule.features]
        values.append((rule, cells.values))
        unreadable += _flag(column, table, cells.unreadable)
        if cells.unseen and rule.kind == "category":
            unseen += _flag(column, table, cells.values >= len(rule.categories))
    X = feature_matrix(values, np.arange(len(table.numbers)))
    drift = schema.find_drift(X)
    _refuse_unreadable_columns(unreadable, drift, len(X))
    named = replace(table, columns=tuple(columns.values()))
    return NewRows(
        X, tuple(features), table.numbers, tuple(unseen), tuple(unreadable), drift, named
    )


def by_training_name(schema: Schema, table: RawTable) -> dict[str, Column]:
    """The table's columns, each under the training file's name for it if there is one."""
    names = table.names
    if names == column_names([""] * len(names)) and schema.names[0] == "column 1":
        if len(names) > len(schema.names):
            raise InputError(
                f"it has {len(names)} columns, and the training file has {len(schema.names)}. "
                "With no header they are matched by position, so remove the others."
            )
        if len(names) == len(schema.names) - 1:
            names = [name for name in schema.names if name != schema.target]
    unmatched = {match_key(name): name for name in schema.names if name not in names}
    columns = {}
    for name, column in zip(names, table.columns, strict=True):
        name = name if name in schema.names else unmatched.pop(match_key(name), name)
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


def _flag(column: Column, table: RawTable, rows: Bools) -> list[FlaggedCells]:
    """One record for these rows, or none if there are none."""
    examples = table.examples(column, rows)
    return [FlaggedCells(column.name, int(rows.sum()), examples[0])] if examples else []
