"""Collects a file's rows into columns, without the titles, totals and notes around the table."""

import re
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from vaultgen.arrays import Bools, Ints
from vaultgen.data.audit import Skipped
from vaultgen.data.table.categories import read_categories
from vaultgen.data.table.header import Header, Row, count_filled, find_header, joined_names
from vaultgen.data.table.labels import check_class_count, find_target
from vaultgen.data.table.limits import NO_ROWS, check_shape
from vaultgen.data.table.raw import Column, RawTable, clean_text, column_names, match_key
from vaultgen.data.table.typed import are_numbers
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings

_CHUNK = 2_000
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|summe|gesamt|mean|average|median|count):?")


@dataclass(frozen=True, eq=False)
class RowSource:
    """The rows of a sheet, or of text split at one separator.

    Blank rows are kept, so that row numbers are those of the file.
    """

    read: Callable[[], Iterator[Row]]
    first_rows: list[Row]  # For finding the header.
    form: str
    expected: int  # About how many rows there are.
    separator: str | None = None
    sheet: str | None = None

    def written(self, header: Header) -> list[str]:
        """The columns' names as the file has them."""
        if header.names is not None:
            names = self.first_rows[header.names]
            if header.answers:
                return joined_names(names, self.first_rows[header.answers])
            return list(names)
        return [""] * (
            len(self.first_rows[header.start]) if self.separator else max(map(len, self.first_rows))
        )


def read_layout(source: RowSource, settings: DataSettings) -> RawTable:
    """Finds the header of a table that has the target, and collects the rows below it."""
    check_shape(source.expected, max(map(count_filled, source.first_rows), default=0))
    header = find_header(source.first_rows, settings)
    names = column_names(source.written(header))
    at = find_target(names, settings.target)
    if source.expected > _CHUNK:  # A wrong target is refused before a large file is read.
        cells = [row[at] for row in islice(source.read(), header.start, _CHUNK) if at < len(row)]
        labels = Column.of(names[at], pa.array(cells, pa.string()))
        check_class_count(names[at], read_categories(labels, settings.missing).names)
    return collect_table(source, header, [names[at]])


def collect_table(
    source: RowSource, header: Header, needed: Container[str], words: Container[str] = ()
) -> RawTable:
    """The rows from `header.start` on as columns, without blank rows, totals and repeated headers.

    `needed` columns stay even if unnamed and blank. A row that starts with one of `words`, given as
    `match_key` makes them, is data and never a total or a remark.
    """
    written = source.written(header)
    rows = islice(source.read(), header.start, None)
    cells, lengths = transpose(rows, len(written), typed=source.sheet is not None)
    named = max((i + 1 for i, cell in enumerate(written) if clean_text(cell)), default=len(written))
    width, written = len(written), written + [""] * (len(cells) - len(written))
    columns = []
    for index, name in enumerate(column_names(written)):
        # Cells are popped so that a large table is not held twice.
        unnamed_first = index == 0 and header.names is not None and not clean_text(written[0])
        columns.append(
            Column.of(name, *cells.pop(0), outside=index >= named, unnamed_first=unnamed_first)
        )
    numbers = header.start + 1 + np.arange(len(lengths))
    widths = sum((column.filled for column in columns), np.zeros(len(numbers), dtype=int))
    notes = _footer_rows(columns, widths, words)
    if source.separator:
        comments = columns[0].values.str.startswith("#").to_numpy()[columns[0].codes]
        notes |= comments & (lengths < named)
        wrong = lengths < named
        for column in columns[named:]:
            wrong |= column.filled & (lengths > width)
        data = (widths > 0) & ~notes
        _check_lengths(numbers[data], lengths[data], wrong[data], named)
    repeats = np.full(len(numbers), header.names is not None)  # Where files were joined.
    for column, cell in zip(columns, written, strict=True):
        repeats &= (column.values == cell.strip()).to_numpy()[column.codes]

    above = [
        i + 1
        for i in range(header.start)
        if i not in (header.names, header.answers) and count_filled(source.first_rows[i])
    ]
    skipped = (
        *Skipped.of("of titles or units above the data", above),
        *Skipped.of("of totals or remarks", numbers[notes]),
        *Skipped.of("repeating the header", numbers[repeats]),
    )
    table = RawTable(tuple(columns), numbers, source.form, source.separator, skipped)
    table = table.without((widths == 0) | notes | repeats)
    if not len(table.numbers):
        raise InputError(NO_ROWS)
    pairs = enumerate(zip(table.columns, written, strict=True))
    kept = [at for at, (c, cell) in pairs if clean_text(cell) or c.name in needed or c.filled.any()]
    if header.names is None:  # Columns are known by their places, so a blank one keeps its own.
        kept = list(range(kept[0], kept[-1] + 1))
    return replace(table, columns=tuple(table.columns[at] for at in kept))


class ColumnCells(NamedTuple):
    texts: Any  # An Arrow array.
    numeric: Bools | bool  # For each row, whether the file holds a number there.


def transpose(
    rows: Iterator[Row], width: int, typed: bool = False
) -> tuple[list[ColumnCells], Ints]:
    """The cells of each of `width` columns or more, and the number of cells in each row.

    With `typed`, the rows may hold `NumberText`.
    """
    texts, numeric = [], []
    lengths: list[int] = []
    while chunk := list(islice(map(_checked, rows), _CHUNK)):
        sizes = np.array([len(row) for row in chunk])
        lengths += sizes.tolist()
        check_shape(len(lengths) if any(map(any, chunk)) else 0, width := max(width, sizes.max()))
        cells = [*chain.from_iterable(chunk), ""]  # The last stands for all that short rows lack.
        texts.append(_by_column(pa.array(cells, pa.large_string()), sizes, width))
        if typed:
            numeric.append(_by_column(pa.array(are_numbers(cells)), sizes, width))
    if not lengths:
        raise InputError(NO_ROWS)
    columns = [ColumnCells(each, False) for each in _joined(texts)]
    for at, flags in enumerate(_joined(numeric) if typed else ()):
        columns[at] = columns[at]._replace(numeric=flags.fill_null(False).to_numpy())
    return columns, np.array(lengths)


def _by_column(cells: Any, sizes: Ints, width: int) -> Any:
    """An Arrow table from the cells of rows of these sizes, given one row after another."""
    starts, last = np.cumsum(sizes) - sizes, len(cells) - 1
    return pa.table(
        {str(i): cells.take(np.where(i < sizes, starts + i, last)) for i in range(width)}
    )


def _joined(tables: list[Any]) -> list[Any]:
    return list(pa.concat_tables(tables, promote_options="default").columns)


def _checked(row: Row) -> Row:
    check_shape(1, len(row))
    return row


def _footer_rows(columns: list[Column], widths: Ints, words: Container[str]) -> Bools:
    """Which rows are totals or remarks at the end of the table.

    Such a row starts with a text that its column has nowhere else, and that is a word such as Total
    or the row's only cell.
    """
    footer = np.zeros(len(widths), dtype=bool)
    for row in np.flatnonzero(widths)[::-1][:20]:
        first = next(column for column in columns if column.text(row))
        text = match_key(first.text(row))
        remark = widths[row] == 1 < len(columns) and not re.fullmatch(r"[-\d.,]+", text)
        own = first.counts[first.codes[row]] == 1 and text not in words
        if not (own and (remark or _TOTAL.fullmatch(text))):
            break
        footer[row] = True
    return footer


def _check_lengths(numbers: Ints, lengths: Ints, wrong: Bools, named: int) -> None:
    """Refuses a row with too many or too few cells, since its values cannot be placed."""
    if not wrong.any():
        return
    if (lengths == named + 1).all():
        raise InputError(
            f"every row has {named + 1} cells, but there are {named} column names. If the rows "
            "begin with their own names, as R's write.table saves them, put `id` before the "
            "other column names. Otherwise add the name that is missing."
        )
    row = int(wrong.argmax())
    others = f" {wrong.sum() - 1:,} more rows differ too." if wrong.sum() > 2 else ""
    remedy = (
        "Put quotes around a value that contains the separator, and give every column a name."
        if lengths[row] > named
        else "Complete the row, with a separator for each empty cell, or delete it."
    )
    cells = "1 cell" if lengths[row] == 1 else f"{lengths[row]} cells"
    raise InputError(
        f"row {numbers[row]} has {cells}, but the table has {named} columns.{others} {remedy}"
    )
