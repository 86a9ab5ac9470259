"""Makes columns from cells that have a type: those of workbooks, JSON, Parquet and DataFrames.

Each cell becomes the text that a CSV file would hold, so that one set of rules reads every format.
`Column.numeric` remembers which were numbers: the number 2.345 is never read as 2,345.
"""

from datetime import timedelta
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from vaultgen.arrays import Bools
from vaultgen.data.table.raw import Column, RawTable, column_names


class NumberText(str):
    """The text of a cell that the file holds as a number, in a row that may hold text too."""

    __slots__ = ()


def as_text(cell: object) -> str:
    """A duration is given in hours."""
    if isinstance(cell, timedelta):
        cell = cell / timedelta(hours=1)
    if cell is None or cell != cell:  # NaN differs from itself.
        return ""
    if isinstance(cell, float | np.floating):
        return NumberText(f"{cell:.0f}" if cell.is_integer() else cell)
    return NumberText(cell) if isinstance(cell, Decimal) else str(cell)


def typed_column(name: str, cells: Any) -> Column:
    """A column from an Arrow array of any type."""
    if pa.types.is_boolean(cells.type):
        cells = pc.if_else(cells, "True", "False")
    elif pa.types.is_timestamp(cells.type) and cells.type.tz:
        cells = cells.cast(pa.timestamp(cells.type.unit))  # In UTC, with no need for zone data.
    elif pa.types.is_duration(cells.type):
        cells = pa.array(np.asarray(cells) / np.timedelta64(1, "h"), from_pandas=True)
    try:
        text = cells.cast(pa.large_string())
    except pa.ArrowException:
        return Column.of(name, pa.repeat("", len(cells)), nested=True)
    return Column.of(
        name, text, pa.types.is_floating(cells.type) or pa.types.is_decimal(cells.type)
    )


def frame_names(frame: pd.DataFrame) -> list[str]:
    """Its columns' names. Columns that pandas numbered from 0 count as having no header."""
    numbered = frame.columns.equals(pd.RangeIndex(frame.shape[1]))
    return column_names(["" if numbered else str(name) for name in frame.columns])


def from_dataframe(frame: pd.DataFrame) -> RawTable:
    """A DataFrame as a table."""
    columns = []
    for name, (_, cells) in zip(frame_names(frame), frame.items(), strict=True):
        texts = ["" if pd.isna(cell) is True else as_text(cell) for cell in cells.array]
        columns.append(Column.of(name, pa.array(texts, pa.large_string()), are_numbers(texts)))
    return RawTable(tuple(columns), 1 + np.arange(len(frame)), "a DataFrame")


def are_numbers(cells: list[str]) -> Bools:
    return np.array([isinstance(cell, NumberText) for cell in cells], dtype=bool)
