"""Turns a DataFrame into a Parquet file whose columns keep the types that they were given."""

from contextlib import suppress
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from vaultgen.data.table.limits import NO_ROWS, check_shape
from vaultgen.data.table.parquet import TYPES_GIVEN
from vaultgen.data.table.typed import as_text, frame_names
from vaultgen.errors import InputError


def as_parquet(frame: object) -> bytes:
    """The file's bytes. The index is not among its columns."""
    if not isinstance(frame, pd.DataFrame):
        raise InputError(
            "`data` must be a pandas DataFrame, a path or the name of a built-in set, not "
            f"{type(frame).__name__}."
        )
    try:
        check_shape(*frame.shape)
        if frame.empty:
            raise InputError(NO_ROWS)
    except InputError as error:
        raise InputError(f"The DataFrame: {error}") from None
    columns = [_as_arrow(cells) for _, cells in frame.items()]
    table, saved = pa.table(columns, names=frame_names(frame)), pa.BufferOutputStream()
    pq.write_table(table.replace_schema_metadata(TYPES_GIVEN), saved)
    return bytes(saved.getvalue())


def name_in_file(frame: Any, column: str | int) -> str:
    """What the file calls one of the DataFrame's columns."""
    return dict(zip(frame.columns, frame_names(frame), strict=True)).get(column, str(column))


def is_kept_frame(content: bytes) -> bool:
    """Whether these bytes came from `as_parquet`."""
    with suppress(pa.ArrowException, OSError):
        return bool(pq.read_schema(pa.BufferReader(content)).metadata == TYPES_GIVEN)
    return False


def _as_arrow(cells: pd.Series) -> Any:
    """The column in its own type. Categories, and a mixture of types, become text."""
    if isinstance(cells.dtype, pd.PeriodDtype):
        cells = cells.dt.to_timestamp()
    if not isinstance(cells.dtype, pd.CategoricalDtype | pd.IntervalDtype):
        with suppress(pa.ArrowException, TypeError, OverflowError):
            return pa.array(cells, from_pandas=True)
    return pa.array([None if pd.isna(c) is True else as_text(c) for c in cells], pa.string())
