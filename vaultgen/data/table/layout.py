"""Collects a file's rows into columns, without the titles, totals and notes around the table."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any

import numpy as np
import pyarrow as pa

from vaultgen.arrays import Bools, Ints
from vaultgen.data.audit import Skipped
from vaultgen.data.table.grid import Column, Grid, column_names, fold, tidy
from vaultgen.data.table.header import PREVIEW, Row, filled, find_header
from vaultgen.data.table.labels import check_class_count, find_target
from vaultgen.data.table.limits import check_shape
from vaultgen.data.table.words import read_words
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings

_CHUNK = 2_000
_TOTAL = re.compile(r"(grand |sub)?(totals?|sum|summe|gesamt|mean|average|median|count):?")


@dataclass(frozen=True)
class Rows:
    """Every row of a file, blank ones too, so that their numbers are the file's."""

    rows: Iterator[Row]
    form: str
    separator: str | None = None
    expected: int = 0  # About how many there are, if that is known beforehand.


def collect(source: Rows, settings: DataSettings) -> Grid:
    top = list(islice(source.rows, PREVIEW))
    check_shape(source.expected, max(map(filled, top), default=0))
    header = find_header(top, settings)
    if header.index is None:
        written = [""] * len(top[header.start]) if source.separator else [""] * max(map(len, top))
    else:
        written = list(top[header.index])
    names = column_names(written)
    target = find_target(names, settings.target)
    cells, lengths = _transpose(
        chain(top[header.start :], source.rows), names[target], target, settings
    )
    if not len(lengths):
        raise InputError("it has column names, but no rows. Save or export the table again.")

    named = max((i + 1 for i, cell in enumerate(written) if tidy(cell)), default=len(written))
    written += [""] * (len(cells) - len(written))
    cells += [pa.repeat("", len(lengths))] * (len(written) - len(cells))
    columns = []
    for index, name in enumerate(column_names(written)):
        column = Column.of(name, index + 1, cells[index])
        corner = index == 0 and header.index is not None and not tidy(written[0])
        columns.append(replace(column, outside=index >= named, corner=corner))
        cells[index] = None  # Large tables are not held twice.
    above = [i + 1 for i in range(header.start) if i != header.index and filled(top[i])]
    numbers = header.start + 1 + np.arange(len(lengths))
    skipped = Skipped.of("of titles or units above the data", above)
    grid = Grid(tuple(columns), numbers, source.form, source.separator, skipped)

    widths = sum((column.filled for column in columns), np.zeros(len(numbers), dtype=int))
    notes = _notes(grid, lengths < named if source.separator else None)
    below = _below(grid, widths)
    if source.separator:
        _check_lengths(grid, lengths, (widths > 0) & ~notes & ~below, named, len(names))
    grid = _without(grid, widths, notes | below, _repeats(grid, written))
    target_column = grid.columns[target]
    kept = (
        column
        for column, cell in zip(grid.columns, written, strict=True)
        if tidy(cell) or column is target_column or column.filled.any()
    )
    return replace(grid, columns=tuple(kept))


def _transpose(
    rows: Iterator[Row], name: str, target: int, settings: DataSettings
) -> tuple[list[Any], Ints]:
    """An Arrow array for each column, and the number of cells in each row."""
    chunks: list[list[Any]] = []
    lengths: list[int] = []
    while chunk := list(islice(rows, _CHUNK)):
        lengths += map(len, chunk)
        check_shape(len(lengths) if any(map(any, chunk)) else 0, max(map(len, chunk)))
        chunks.append(_columns(chunk))
        if len(lengths) == _CHUNK and target < len(chunks[0]):
            labels = read_words(Column.of(name, target + 1, chunks[0][target]), settings.missing)
            check_class_count(name, labels.names)
    blank = pa.scalar("", pa.large_string())
    return [
        pa.chunked_array([c[i] if i < len(c) else pa.repeat(blank, len(c[0])) for c in chunks])
        for i in range(max(map(len, chunks), default=0))
    ], np.array(lengths, dtype=int)


def _columns(rows: list[Row]) -> list[Any]:
    """At least one column. A row that is too short for a column is blank there."""
    cells = pa.array([*chain.from_iterable(rows), ""], pa.large_string())
    lengths = np.array([len(row) for row in rows])
    starts, blank = np.cumsum(lengths) - lengths, len(cells) - 1
    positions = range(max(1, lengths.max()))
    return [cells.take(np.where(at < lengths, starts + at, blank)) for at in positions]


def _notes(grid: Grid, short: Bools | None) -> Bools:
    """Comment lines between the rows of a text file."""
    first = grid.columns[0]
    if short is None:
        return np.zeros(len(grid.numbers), dtype=bool)
    return np.asarray(short & first.values.str.startswith("#").to_numpy()[first.codes])


def _below(grid: Grid, widths: Ints) -> Bools:
    """The closing rows that hold totals or a remark."""
    below = np.zeros(len(widths), dtype=bool)
    for row in np.flatnonzero(widths)[::-1][:20]:
        first = next(column for column in grid.columns if column.text(row))
        total = _TOTAL.fullmatch(fold(first.text(row))) and first.counts[first.codes[row]] == 1
        remark = widths[row] == 1 and first.counts[first.codes[row]] == 1
        if not (total or (remark and not re.fullmatch(r"[-\d.,]+", first.text(row)))):
            break
        below[row] = True
    return below


def _repeats(grid: Grid, written: list[str]) -> Bools:
    """The header again, where files were joined."""
    same = np.full(len(grid.numbers), any(map(tidy, written)))
    for column, cell in zip(grid.columns, written, strict=True):
        if same.any():
            same &= (column.values == cell.strip()).to_numpy()[column.codes]
    return same


def _without(grid: Grid, widths: Ints, notes: Bools, repeats: Bools) -> Grid:
    skipped = (
        *grid.skipped,
        *Skipped.of("of totals or remarks", grid.numbers[notes]),
        *Skipped.of("repeating the header", grid.numbers[repeats]),
    )
    grid = replace(grid, skipped=skipped).without((widths == 0) | notes | repeats)
    if not len(grid.numbers):
        raise InputError("it has column names, but no rows. Save or export the table again.")
    return grid


def _check_lengths(grid: Grid, lengths: Ints, data: Bools, named: int, width: int) -> None:
    """In a row with too many or too few cells, nothing says which value is in which column."""
    wrong = lengths < named
    for column in grid.columns[named:]:
        wrong |= column.filled & (lengths > width)
    if (wrong := wrong & data).any():
        if (lengths[data] == named + 1).all():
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
            f"row {grid.numbers[row]} has {cells}, but the table has {named} columns.{others} "
            + remedy
        )
