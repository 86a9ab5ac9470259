"""Opens a table file. Its first bytes decide the format, not its name."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from vaultgen.data.table.archives import unpack
from vaultgen.data.table.arff import is_arff, read_arff
from vaultgen.data.table.delimited import decode_text, split_at_separators, table_score
from vaultgen.data.table.json_records import is_json, read_records
from vaultgen.data.table.layout import RowSource, read_layout
from vaultgen.data.table.limits import check_bytes
from vaultgen.data.table.parquet import read_parquet
from vaultgen.data.table.raw import RawTable
from vaultgen.data.table.workbook import choose_sheet, sheets
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings

_WORKBOOKS = b"PK\3\4", b"\xd0\xcf\x11\xe0"  # .xlsx and .ods, and .xls.
# Files that are not read, by their first bytes.
_UNREAD = {
    rb"%PDF": "a PDF document. Export the table as CSV, .xlsx or Parquet",
    rb"\$FL[23]": "an SPSS data file. In SPSS, choose File, Export, CSV Data",
    rb"<stata_dta>|[\x6e-\x73][\x01\x02]\x01\0": (
        "a Stata data file. In Stata, run `export delimited using table.csv`"
    ),
    rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB": (
        "a SAS data file. In SAS, save it with `proc export` and `dbms=csv`"
    ),
    rb"RD[XA][23]\n|X\n\0\0\0[\x02\x03]": "an R data file. In R, save the table with `write.csv`",
    rb"SQLite format 3": "an SQLite database. Export one of its tables as CSV",
    rb"\x89PNG|\xff\xd8\xff": "a picture, not a table",
}


@contextmanager
def errors_naming(path: Path) -> Iterator[None]:
    """Puts the file's path before the message of any `InputError`."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def read_raw_table(path: Path, settings: DataSettings) -> RawTable:
    """The table in a file that has the target column."""
    found = open_table(path, settings, labelled=True)
    if isinstance(found, list) and found[0].sheet:
        return read_layout(choose_sheet(found, settings), settings)
    if settings.sheet is not None:
        raise InputError("`sheet` is set, but this is no workbook. Remove it from [data].")
    if isinstance(found, RawTable):
        return found
    return read_layout(max(found, key=lambda source: table_score(source, settings)), settings)


def open_table(path: Path, settings: DataSettings, labelled: bool) -> RawTable | list[RowSource]:
    """The table if its format declares the columns, or else each sheet or separator to try.

    `labelled` says that the file must have the target column.
    """
    content, wrapping = unpack(read_bytes(path))
    found = _by_format(content, settings, labelled)
    if isinstance(found, RawTable):
        return replace(found, form=wrapping + found.form)
    return [replace(rows, form=wrapping + rows.form) for rows in found]


def read_bytes(path: Path) -> bytes:
    try:
        check_bytes(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise InputError(
            f"it cannot be opened: {error.strerror}. Name a file that you may read, and close any "
            "program that locks it."
        ) from None


def _by_format(
    content: bytes, settings: DataSettings, labelled: bool
) -> RawTable | list[RowSource]:
    if not content:
        raise InputError("it is empty.")
    for start, problem in _UNREAD.items():
        if re.match(start, content):
            raise InputError(f"it is {problem}.")
    if content.startswith(_WORKBOOKS):
        return sheets(content, settings.sheet)
    if content.startswith(b"PAR1"):
        return read_parquet(content, settings, labelled)
    text, encoding = decode_text(content, settings.encoding)
    read = read_arff if is_arff(text) else read_records if is_json(text) else split_at_separators
    return read(text, encoding)
