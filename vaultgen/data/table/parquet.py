"""Reads Parquet files."""

from dataclasses import replace
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from vaultgen.data.table.labels import check_class_count, find_target
from vaultgen.data.table.limits import MAX_BYTES, MAX_CLASSES, NO_ROWS, check_bytes, check_shape
from vaultgen.data.table.raw import Column, RawTable, column_names
from vaultgen.data.table.typed import typed_column
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings

TYPES_GIVEN = {b"vaultgen": b"types as given"}  # The metadata of a DataFrame that a vault keeps.


def read_parquet(content: bytes, settings: DataSettings, labelled: bool) -> RawTable:
    try:
        with pq.ParquetFile(pa.BufferReader(content)) as file:
            names = column_names(file.schema_arrow.names)
            check_shape(file.metadata.num_rows, len(names))
            groups = map(file.metadata.row_group, range(file.num_row_groups))
            check_bytes(
                sum(group.total_byte_size for group in groups), 2 * MAX_BYTES, unpacked=True
            )
            table = file.read()
        table.validate(full=True)
    except (pa.ArrowException, OSError):
        raise InputError("it is not a whole Parquet file. Export the table again.") from None
    if not table.num_rows:
        raise InputError(NO_ROWS)
    if labelled:  # A wrong target is refused before the other columns become text.
        at = find_target(names, settings.target)
        labels = typed_column(names[at], table.column(at)).values
        if len(labels) > 10 * MAX_CLASSES:  # More than gaps and spellings can explain.
            check_class_count(names[at], labels.tolist())
    columns = map(typed_column, names, table.columns)
    if table.schema.metadata == TYPES_GIVEN:
        declared = map(_declared, columns, table.schema.types)
        return RawTable.of(declared, "a DataFrame, with the types that it gave its columns")
    return RawTable.of(columns, "a Parquet file")


def _declared(column: Column, kind: Any) -> Column:
    text = pa.types.is_string(kind) or pa.types.is_large_string(kind)
    number = pa.types.is_integer(kind) or pa.types.is_floating(kind)
    return replace(column, nominal=text, quantity=number, literal=True)
