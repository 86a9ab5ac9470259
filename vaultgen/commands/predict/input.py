"""Finds the rows to predict in a file. They may be few, and need no target."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from pathlib import Path

import numpy as np
import pyarrow as pa

from vaultgen.commands.predict.files import holds_files, read_files
from vaultgen.data.audit import WINDOWS_ENCODING, Skipped
from vaultgen.data.builtin import column_name
from vaultgen.data.dataset import Dataset
from vaultgen.data.schema import ColumnRule, Schema
from vaultgen.data.source import Source
from vaultgen.data.table.categories import clean_texts, match_categories
from vaultgen.data.table.delimited import table_score
from vaultgen.data.table.files import errors_naming, open_table
from vaultgen.data.table.gaps import gap_values
from vaultgen.data.table.header import (
    NUMBER,
    ColumnProfiles,
    Header,
    Row,
    count_filled,
    header_at,
    skip_unit_rows,
)
from vaultgen.data.table.layout import RowSource, collect_table
from vaultgen.data.table.limits import MAX_COLUMNS, NO_ROWS, check_shape
from vaultgen.data.table.new_rows import NewRows, apply_schema
from vaultgen.data.table.raw import Column, RawTable, column_names, list_names, match_key
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings


def read_new_rows(
    path: Path, source: Source, settings: DataSettings, refit: bool = False
) -> tuple[NewRows, list[str]]:
    """The rows, and sentences on all that was left out, assumed or not understood.

    With `refit`, the model learns from the test set too, so its categories are not new.
    """
    if not path.exists():
        raise InputError(f"{path}: there is no such file.")
    if holds_files(path, source):
        rows, notices = read_files(path, source, settings.encoding)
    else:
        rows, notices = _read_table(path, source, settings)
    table = rows.table
    notices += [*map(_left_out, table.skipped), *rows.warnings()]
    if not refit:
        notices += _test_only_categories(rows, source.data)
    if len(only_gaps := rows.numbers[np.isnan(rows.X).all(axis=1)]):
        which = "1 row has" if len(only_gaps) == 1 else f"{len(only_gaps):,} rows have"
        first = table.files[only_gaps[0] - 1] if table.files else f"row {only_gaps[0]}"
        notices.append(f"{which} only gaps to predict from: see {first}.")
    if table.form.endswith(WINDOWS_ENCODING):
        notices.append(
            f"The file is not in UTF-8, and was read as {WINDOWS_ENCODING}. If that is wrong, "
            "name its `encoding` under [data] in vaultgen.toml, or save it again in UTF-8."
        )
    return rows, notices


def _read_table(path: Path, source: Source, settings: DataSettings) -> tuple[NewRows, list[str]]:
    schema = source.schema or _built_in_schema(source)
    with errors_naming(path):
        found = open_table(path, settings, labelled=False)
        labels = list(source.data.spellings)
        table = found if isinstance(found, RawTable) else _TableFinder(schema, labels).table(found)
        rows = apply_schema(schema, table)
    from_sheet = isinstance(found, list) and bool(found[0].sheet)
    return rows, [f"The rows come from {table.form}."] * from_sheet


def _built_in_schema(source: Source) -> Schema:
    """A schema for a built-in set of measurements, which no file gave one."""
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


def _test_only_categories(rows: NewRows, data: Dataset) -> Iterator[str]:
    """Notices on categories that only the test set had, which are new to a model too."""
    for at, feature in enumerate(data.features):
        if not (feature.numeric or feature.text):
            tested_only = np.setdiff1d(np.arange(len(feature.categories)), data.train.X[:, at])
            if len(found := np.flatnonzero(np.isin(rows.X[:, at], tested_only))):
                cells = "1 cell holds" if len(found) == 1 else f"{len(found):,} cells hold"
                first = feature.categories[int(rows.X[found[0], at])]
                yield (
                    f"In “{feature.name}”, {cells} a category that no training row has: row "
                    f"{rows.numbers[found[0]]} has {first!r}."
                )


class _TableFinder:
    """Finds the table in a file by the training file's column names and categories.

    The reader of training files looks for patterns in many rows, and this file may have only one.
    """

    def __init__(self, schema: Schema, labels: list[str]) -> None:
        self.schema, self.labels = schema, labels
        self.names = set(map(match_key, schema.names))
        self.words = {
            match_key(w)
            for rule in schema.rules
            if rule.kind == "category"
            for w in rule.categories
        }
        self.words |= set(map(match_key, labels))

    def table(self, options: list[RowSource]) -> RawTable:
        options = [each for each in options if any(map(count_filled, each.first_rows))]
        if any(rule.kind == "text" for rule in self.schema.rules):
            options = [each for each in options if each.separator != " "]
        if not options:
            raise InputError(NO_ROWS)
        if self.schema.only_text and (texts := self._one_text_a_line(options)):
            return texts
        if any(self._count_names(row) for each in options for row in each.first_rows):
            return self._by_name(options)
        if set(self.schema.names) <= set(column_names([""] * MAX_COLUMNS)):
            return self._by_position(options)
        raise InputError(
            "no row holds the names of its columns. Put them in the first row. The models learned "
            f"from {list_names([rule.name for rule in self.schema.rules])}."
        )

    def _one_text_a_line(self, options: list[RowSource]) -> RawTable | None:
        """The lines as one column, unless some way of splitting them shows names or labels."""
        for each in options:
            rows = list(filter(count_filled, each.first_rows))
            labelled = [len(r) > 1 and not self.words.isdisjoint(map(match_key, r)) for r in rows]
            if any(map(self._count_names, rows[:5])) or 2 * sum(labelled) > len(rows):
                return None
        source = options[0]  # A sheet, or text split at tabs, which a sentence does not hold.
        if any(count_filled(row) > 1 for row in source.first_rows):
            return None
        texts = pa.array(["".join(row) for row in source.read()], pa.large_string())
        table = RawTable.of([Column.of(self.schema.rules[0].name, texts)], source.form)
        return table.without(~table.columns[0].filled)

    def _count_names(self, row: Row) -> int:
        """How many of the training file's column names the row has."""
        return len(self.names.intersection(map(match_key, row[:MAX_COLUMNS])))

    def _by_name(self, options: list[RowSource]) -> RawTable:
        headers = {each: max(each.first_rows, key=self._count_names) for each in options}
        needed = {match_key(rule.name) for rule in self.schema.rules}
        _refuse_several([each for each in options if needed <= set(map(match_key, headers[each]))])

        def fit(each: RowSource) -> tuple[bool, int, int]:
            header = headers[each]
            as_wide = sum(len(row) == len(header) for row in each.first_rows)
            return needed <= set(map(match_key, header)), self._count_names(header), as_wide

        source = max(options, key=fit)
        at = source.first_rows.index(headers[source])
        return self._collect(source, at, at + 1)

    def _by_position(self, options: list[RowSource]) -> RawTable:
        _refuse_several(options)
        width = len(self.schema.names)

        def fit(each: RowSource) -> tuple[float, ...]:
            fitting = sum(
                len(row) in (width - 1, width) for row in each.first_rows if count_filled(row)
            )
            return 2 * fitting >= sum(map(bool, each.first_rows)), *table_score(
                each, DataSettings()
            )

        source = max(options, key=fit)
        data = (
            at
            for at, row in enumerate(source.first_rows)
            if count_filled(row) > 1 or self._has_value(row)
        )
        table = self._collect(source, None, next(data, 0))
        columns = self._match_positions(table)
        names = [n for n in self.schema.names if len(columns) == width or n != self.schema.target]
        named = (replace(column, name=name) for column, name in zip(columns, names, strict=True))
        return replace(table, columns=tuple(named))

    def _has_value(self, row: Row) -> bool:
        return any(match_key(cell) in self.words or NUMBER.fullmatch(cell.strip()) for cell in row)

    def _collect(self, source: RowSource, names: int | None, first: int) -> RawTable:
        """The table with its header in row `names`, and its data from `first` on, less units."""
        top = source.first_rows
        check_shape(source.expected, max(map(count_filled, top)))
        body = ColumnProfiles(top[first:])
        if names is None:
            header = Header(None, skip_unit_rows(top, first, [], body))
        else:
            header = header_at(top, names, body)
        if not header.answers:
            units = range(first, header.start)
            start = next((at for at in units if self._has_value(top[at])), header.start)
            header = Header(names, start)
        table = collect_table(source, header, column_names(source.written(header)), self.words)
        # A row of empty cells may have been meant as one with nothing but gaps.
        rest = islice(enumerate(source.read(), start=1), header.start, None)
        last = table.numbers[-1]
        blank = [n for n, row in rest if not "".join(row).strip() and (n < last or len(row) > 1)]
        return replace(table, skipped=table.skipped + Skipped.of("of empty cells", blank))

    def _match_positions(self, table: RawTable) -> list[Column]:
        """The columns that match the training file's by position, with or without the target."""
        columns, width = list(table.columns), len(self.schema.names)
        at = self.schema.names.index(self.schema.target)
        # A margin, or a separator at the end of each line, adds a blank column at an edge.
        while len(columns) > width or (
            len(columns) == width and not self._holds_labels(columns[at])
        ):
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

    def _holds_labels(self, column: Column) -> bool:
        """Whether the column holds mostly the target's labels, or nothing."""
        gaps = gap_values(column, None, numbers=True)
        known = match_categories(clean_texts(column), self.labels) >= 0
        return bool(column.counts[known].sum() >= column.counts[~known & ~gaps].sum())


def _refuse_several(tables: list[RowSource]) -> None:
    if len(sheets := [each.sheet for each in tables if each.sheet]) > 1:
        raise InputError(
            f"the sheets {list_names(sheets)} could each be meant. Save the one to predict as a "
            "file of its own."
        )
