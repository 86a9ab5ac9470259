"""Limits on the size of a table."""

from vaultgen.errors import InputError
from vaultgen.settings import MAX_DATA_BYTES

MAX_BYTES = MAX_DATA_BYTES
MAX_CELLS = 50_000_000
MAX_COLUMNS = 2_000
MAX_LINE = 10_000_000  # Characters.
MAX_CLASSES = 100
MIN_ROWS = 12
SAMPLE = "Save a sample of its rows, or fewer columns."
NO_ROWS = "it has no rows of data. Save or export the table again."


def check_bytes(size: int, limit: int = MAX_BYTES, unpacked: bool = False) -> None:
    if size > limit:
        raise InputError(
            f"it {'unpacks to' if unpacked else 'has'} {size / 10**6:,.0f} MB, and the limit is "
            f"{limit / 10**6:,.0f} MB. {SAMPLE}"
        )


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise InputError(
            f"it has {columns:,} columns, and the limit is {MAX_COLUMNS:,}. "
            "Save a copy with the columns that matter."
        )
    if rows * columns > MAX_CELLS:
        raise InputError(
            f"{rows:,} rows of {columns:,} columns pass the limit of {MAX_CELLS:,} cells. {SAMPLE}"
        )
