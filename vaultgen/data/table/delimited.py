"""Text files whose cells are separated by commas, semicolons, tabs, bars or spaces."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from bs4 import UnicodeDammit

from vaultgen.data.table.grid import Grid
from vaultgen.data.table.header import NUMBER, PREVIEW, Row, filled, names_target
from vaultgen.data.table.layout import Rows, collect
from vaultgen.data.table.limits import MAX_BYTES
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings

LEGACY = "Windows-1252"  # Most bytes decode in it, so a file can never prove that it is in it.
_SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", " ": "space"}
_ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16le": "UTF-16",
    "utf-16be": "UTF-16",
    "cp1252": LEGACY,
}
_MARKUP = ("{", "[{", "[\n", "<?xml", "<!", "<html", "<table")
_LINE = re.compile(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+")


def read_delimited(path: Path, settings: DataSettings) -> Grid:
    text, encoding = _decoded(path)
    csv.field_size_limit(MAX_BYTES)
    top = list(islice(_lines(text), PREVIEW))
    if "".join(top[:5]).lstrip().startswith(_MARKUP):
        raise InputError("it holds JSON, XML or HTML. Save the table as CSV, .xlsx or Parquet.")
    separator = max(_SEPARATORS, key=lambda separator: _fit(top, separator, settings))
    form = f"{_SEPARATORS[separator]}-separated text in {encoding}"
    return collect(
        Rows(_rows(_lines(text), separator), form, separator, text.count("\n")), settings
    )


def _decoded(path: Path) -> tuple[str, str]:
    """The file's text, and the name of its encoding."""
    read = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "cp1252"])
    encoding = _ENCODINGS.get(read.original_encoding or "")
    if encoding is None or read.contains_replacement_characters:
        raise InputError(
            "it is not text in UTF-8, UTF-16 or Windows-1252. "
            "Save the table as CSV in UTF-8, as .xlsx or as Parquet."
        )
    return read.unicode_markup or "", encoding


def _lines(text: str) -> Iterator[str]:
    """One at a time: StringIO would hold a large file at four bytes a character."""
    return (line[0] for line in _LINE.finditer(text))


def _rows(lines: Iterable[str], separator: str, strict: bool = True) -> Iterator[Row]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)
    done = 0
    try:
        for row in reader:
            yield row
            done += 1
    except csv.Error:
        raise InputError(
            f'row {done + 1} has a quotation mark (") that is not closed, or text after the one '
            'that closes a cell. Inside a quoted cell, write each mark twice ("").'
        ) from None


def _fit(
    lines: list[str], separator: str, settings: DataSettings
) -> tuple[bool, bool, bool, float]:
    """How much like a table the lines look when cut at this separator."""
    rows: list[Row] = []
    with suppress(InputError):
        rows += filter(filled, _rows(lines, separator, strict=False))
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if 2 * widths.total() < len(rows) or not widths:
        return False, False, False, 0
    width, count = widths.most_common(1)[0]
    named = any(
        abs(len(row) - width) <= 1 < len(row) and names_target(row, settings) for row in rows[:30]
    )
    cells = [cell.strip() for row in rows[-20:] for cell in row]
    numbers = sum(bool(NUMBER.fullmatch(cell)) and " " not in cell for cell in cells) / len(cells)
    # Spaces occur in any text, so they separate cells only if nothing else does.
    return named, count >= 0.8 * len(rows), separator != " ", numbers
