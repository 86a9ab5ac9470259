"""Finds the rows to predict in a file. They may be few, and need no target."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np

from vaultgen.data.audit import LEGACY, Skipped
from vaultgen.data.builtin import column_name
from vaultgen.data.dataset import Dataset
from vaultgen.data.schema import ColumnRule, Schema
from vaultgen.data.source import Source
from vaultgen.data.table.delimited import likeness
from vaultgen.data.table.files import naming, open_table
from vaultgen.data.table.further import FurtherRows, read_further
from vaultgen.data.table.grid import Column, Grid, column_names, fold, listing
from vaultgen.data.table.header import NUMBER, Body, Header, Row, filled, past_captions
from vaultgen.data.table.layout import Rows, collect
from vaultgen.data.table.limits import MAX_COLUMNS, NO_ROWS, check_shape
from vaultgen.data.table.words import gap_values, look_up, spellings
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings


def read_new_rows(
    path: Path, source: Source, settings: DataSettings
) -> tuple[FurtherRows, list[str]]:
    """The rows, and sentences on all that was left out, assumed or not understood."""
    schema = source.schema or _built_in_schema(source)
    with naming(path):
        if not path.exists():
            raise InputError("there is no such file.")
        found = open_table(path, settings, labelled=False)
        labels = list(source.data.spellings)
        grid = found if isinstance(found, Grid) else _Finder(schema, labels).grid(found)
        rows = read_further(schema, grid)
    notices = [*map(_left_out, grid.skipped), *rows.warnings(), *_untrained(rows, source.data)]
    if len(hollow := rows.numbers[np.isnan(rows.X).all(axis=1)]):
        which = "1 row has" if len(hollow) == 1 else f"{len(hollow):,} rows have"
        notices.append(f"{which} only gaps to predict from: see row {hollow[0]}.")
    if grid.form.endswith(LEGACY):
        notices.append(
            f"The file is not in UTF-8, and was read as {LEGACY}. If that is wrong, name its "
            "`encoding` under [data] in vaultgen.toml, or save it again in UTF-8."
        )
    if isinstance(found, list) and found[0].sheet:
        notices.append(f"The rows come from {grid.form}.")
    return rows, notices


def _built_in_schema(source: Source) -> Schema:
    if source.data.images:
        raise InputError(
            f"The models learned from the images of {source.about.name}, and `predict` reads "
            "tables. In Python, `vaultgen.model(VAULT, NAME).predict(pixels)` takes an array with "
            "one image in each row."
        )
    rules = tuple(
        ColumnRule(column_name(each, source.about), "number", decimal=".", features=(each,))
        for each in source.data.features
    )
    target = source.about.target
    schema = Schema(rules, (*(rule.name for rule in rules), target), target, None, ",")
    return schema.with_summaries(source.data.train.X)


def _left_out(skipped: Skipped) -> str:
    numbers = ", ".join(map(str, skipped.rows)) + ", …" * (skipped.count > len(skipped.rows))
    if skipped.count == 1:
        return f"1 row {skipped.reason} has no prediction: row {numbers}."
    return f"{skipped.count:,} rows {skipped.reason} have no prediction: rows {numbers}."


def _untrained(rows: FurtherRows, data: Dataset) -> Iterator[str]:
    """To a model, a category that the split left in the test set alone is unseen too."""
    for at, feature in enumerate(data.features):
        if not feature.numeric:
            tested_only = np.setdiff1d(np.arange(len(feature.categories)), data.train.X[:, at])
            if len(found := np.flatnonzero(np.isin(rows.X[:, at], tested_only))):
                cells = "1 cell holds" if len(found) == 1 else f"{len(found):,} cells hold"
                first = feature.categories[int(rows.X[found[0], at])]
                yield (
                    f"In “{feature.name}”, {cells} a category that no training row has: row "
                    f"{rows.numbers[found[0]]} has {first!r}."
                )


class _Finder:
    """One row shows no pattern, so the training file's names and words say what is what."""

    def __init__(self, schema: Schema, labels: list[str]) -> None:
        self.schema, self.labels = schema, labels
        self.names = set(map(fold, schema.names))
        self.words = {fold(w) for rule in schema.rules for w in rule.categories}
        self.words |= set(map(fold, labels))

    def grid(self, options: list[Rows]) -> Grid:
        options = [each for each in options if any(map(filled, each.top))]
        if not options:
            raise InputError(NO_ROWS)
        if any(self._known(row) for each in options for row in each.top):
            return self._by_name(options)
        if set(self.schema.names) <= set(column_names([""] * MAX_COLUMNS)):
            return self._by_position(options)
        raise InputError(
            "no row holds the names of its columns. Put them in the first row. The models learned "
            f"from {listing([rule.name for rule in self.schema.rules])}."
        )

    def _known(self, row: Row) -> int:
        return len(self.names.intersection(map(fold, row[:MAX_COLUMNS])))

    def _by_name(self, options: list[Rows]) -> Grid:
        headers = {each: max(each.top, key=self._known) for each in options}
        needed = {fold(rule.name) for rule in self.schema.rules}
        _refuse_several([each for each in options if needed <= set(map(fold, headers[each]))])

        def fit(each: Rows) -> tuple[bool, int, int]:
            header = headers[each]
            as_wide = sum(len(row) == len(header) for row in each.top)
            return needed <= set(map(fold, header)), self._known(header), as_wide

        source = max(options, key=fit)
        at = source.top.index(headers[source])
        return self._collect(source, at, at + 1)

    def _by_position(self, options: list[Rows]) -> Grid:
        _refuse_several(options)
        width = len(self.schema.names)

        def fit(each: Rows) -> tuple[float, ...]:
            fitting = sum(len(row) in (width - 1, width) for row in each.top if filled(row))
            return 2 * fitting >= sum(map(bool, each.top)), *likeness(each, DataSettings())

        source = max(options, key=fit)
        data = (at for at, row in enumerate(source.top) if filled(row) > 1 or self._has_value(row))
        grid = self._collect(source, None, next(data, 0))
        columns = self._placed(grid)
        names = [n for n in self.schema.names if len(columns) == width or n != self.schema.target]
        named = (replace(column, name=name) for column, name in zip(columns, names, strict=True))
        return replace(grid, columns=tuple(named))

    def _has_value(self, row: Row) -> bool:
        return any(fold(cell) in self.words or NUMBER.fullmatch(cell.strip()) for cell in row)

    def _collect(self, source: Rows, names: int | None, first: int) -> Grid:
        top = source.top
        check_shape(source.expected, max(map(filled, top)))
        start = past_captions(top, first, [] if names is None else top[names], Body(top[first:]))
        start = next((at for at in range(first, start) if self._has_value(top[at])), start)
        header = Header(names, start)
        grid = collect(source, header, column_names(source.written(header)), self.words)
        # A row of empty cells may have been meant as one with nothing but gaps.
        rest = islice(enumerate(source.read(), start=1), start, None)
        last = grid.numbers[-1]
        blank = [n for n, row in rest if not "".join(row).strip() and (n < last or len(row) > 1)]
        return replace(grid, skipped=grid.skipped + Skipped.of("of empty cells", blank))

    def _placed(self, grid: Grid) -> list[Column]:
        """The columns that stand for all of the training file's, or for all but the target."""
        columns, width = list(grid.columns), len(self.schema.names)
        at = self.schema.names.index(self.schema.target)
        # A margin, or a separator at the end of each line, adds a blank column at an edge.
        while len(columns) > width or (len(columns) == width and not self._labelled(columns[at])):
            edge = next((edge for edge in (-1, 0) if not columns[edge].filled.any()), None)
            if edge is not None:
                del columns[edge]
            elif len(columns) == width:
                raise InputError(
                    f"it has as many columns as the training file, but column {at + 1} does not "
                    "hold the target's labels. With no header, columns are matched by position: "
                    "leave the target's blank or out, and add no other."
                )
            else:
                break
        if len(columns) not in (width - 1, width):
            raise InputError(
                f"it needs {width - 1} columns, or {width} with the target, and has "
                f"{len(columns)}. The training file has no header, so they are matched by position."
            )
        return columns

    def _labelled(self, column: Column) -> bool:
        gaps = gap_values(column, None, numbers=True)
        known = look_up(spellings(column), self.labels) >= 0
        return bool(column.counts[known].sum() >= column.counts[~known & ~gaps].sum())


def _refuse_several(tables: list[Rows]) -> None:
    if len(sheets := [each.sheet for each in tables if each.sheet]) > 1:
        raise InputError(
            f"the sheets {listing(sheets)} could each be meant. Save the one to predict as a file "
            "of its own."
        )
