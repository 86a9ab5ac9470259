"""Opens a table by what its first bytes say it is, whatever its name."""

from pathlib import Path

from vaultgen.data.table.delimited import read_delimited
from vaultgen.data.table.grid import Grid
from vaultgen.data.table.limits import check_bytes
from vaultgen.data.table.parquet import read_parquet
from vaultgen.data.table.workbook import read_workbook
from vaultgen.errors import InputError
from vaultgen.settings import BUILT_IN_SOURCES, DataSettings

_UNREAD = {
    b"\xd0\xcf\x11\xe0": "an .xls workbook, or one with a password. Save it as plain .xlsx or CSV",
    b"\x1f\x8b": "compressed. Unpack it first",
    b"%PDF": "a PDF document. Export the table as CSV, .xlsx or Parquet",
}


def read_grid(path: Path, settings: DataSettings) -> Grid:
    try:
        check_bytes(path.stat().st_size)
        with path.open("rb") as file:
            start = file.read(4)
    except FileNotFoundError:
        raise InputError(
            f"there is no such file. Name a table, or one of {', '.join(BUILT_IN_SOURCES)}."
        ) from None
    except OSError as error:
        raise InputError(
            f"it cannot be opened: {error.strerror}. Name a file that you may read, and close any "
            "program that locks it."
        ) from None
    if not start:
        raise InputError("it is empty.")
    for signature, problem in _UNREAD.items():
        if start.startswith(signature):
            raise InputError(f"it is {problem}.")
    if 0 in start[:2]:
        raise InputError("it is not text, or UTF-16 with no byte-order mark. Save it as UTF-8 CSV.")
    if start == b"PK\3\4":
        return read_workbook(path, settings)
    if settings.sheet is not None:
        raise InputError("`sheet` is set, but this is no .xlsx workbook. Remove it from [data].")
    return (read_parquet if start == b"PAR1" else read_delimited)(path, settings)
