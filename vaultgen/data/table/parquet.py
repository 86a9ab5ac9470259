"""Parquet files."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from vaultgen.data.table.grid import Column, Grid, column_names
from vaultgen.data.table.labels import check_class_count, find_target
from vaultgen.data.table.limits import MAX_CLASSES, check_shape
from vaultgen.data.table.numbers import DOUBTFUL
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings


def read_parquet(path: Path, settings: DataSettings) -> Grid:
    try:
        with pq.ParquetFile(path) as file:
            names = column_names(file.schema_arrow.names)
            check_shape(file.metadata.num_rows, len(names))
            target = find_target(names, settings.target)
            table = file.read()
    except (pa.ArrowException, OSError):
        raise InputError("it is not a whole Parquet file. Export the table again.") from None
    if not table.num_rows:
        raise InputError("it has column names, but no rows. Export the table again.")
    labels = _column(names[target], target + 1, table.column(target)).values
    if len(labels) > 10 * MAX_CLASSES:  # More than gaps and spellings can explain.
        check_class_count(names[target], labels.tolist())
    columns = tuple(_column(name, i + 1, table.column(i)) for i, name in enumerate(names))
    return Grid(columns, 1 + np.arange(table.num_rows), "a Parquet file")


def _column(name: str, position: int, cells: Any) -> Column:
    if pa.types.is_boolean(cells.type):
        cells = pc.if_else(cells, "True", "False")
    elif pa.types.is_timestamp(cells.type) and cells.type.tz:
        cells = cells.cast(pa.timestamp(cells.type.unit))  # In UTC, with no need for zone data.
    elif pa.types.is_duration(cells.type):
        cells = pa.array(cells.to_numpy() / np.timedelta64(1, "s"), from_pandas=True)
    try:
        text = cells.cast(pa.large_string()).fill_null("")
    except pa.ArrowException:
        return replace(Column.of(name, position, pa.repeat("", len(cells))), nested=True)
    if pa.types.is_floating(cells.type) or pa.types.is_decimal(cells.type):
        text = pc.replace_substring_regex(text, DOUBTFUL, r"\1e0")
    return Column.of(name, position, text)
