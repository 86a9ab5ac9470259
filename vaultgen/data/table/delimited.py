"""Text files whose cells are separated by commas, semicolons, tabs, bars or spaces."""

import csv
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

import charset_normalizer

from vaultgen.data.table.grid import Grid
from vaultgen.data.table.header import NUMBER, PREVIEW, Row, filled, names_target
from vaultgen.data.table.layout import Rows, collect
from vaultgen.data.table.limits import MAX_BYTES
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings

LEGACY = "Windows-1252"  # Most bytes decode in it, so a file can never prove that it is in it.
_SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", " ": "space"}
_ENCODINGS = {"utf_8": "UTF-8", "utf_16": "UTF-16", "cp1252": LEGACY}  # By preference.


def read_delimited(path: Path, settings: DataSettings) -> Grid:
    encoding, lines = _survey(path)
    csv.field_size_limit(MAX_BYTES)
    with path.open(encoding=encoding.replace("utf_8", "utf_8_sig"), newline="") as file:
        top = list(islice(file, PREVIEW))
        if (
            "".join(top[:5])
            .lstrip()
            .startswith(("{", "[{", "[\n", "<?xml", "<!", "<html", "<table"))
        ):
            raise InputError("it holds JSON, XML or HTML. Save the table as CSV, .xlsx or Parquet.")
        separator = max(_SEPARATORS, key=lambda separator: _fit(top, separator, settings))
        form = f"{_SEPARATORS[separator]}-separated text in {_ENCODINGS[encoding]}"
        file.seek(0)
        return collect(Rows(_rows(file, separator), form, separator, lines), settings)


def _survey(path: Path) -> tuple[str, int]:
    """The file's encoding, and its number of lines."""
    raw = path.read_bytes()
    # Its ranking is meant for prose, and takes a short label such as Ü for Windows-1252.
    found = charset_normalizer.from_bytes(raw, cp_isolation=list(_ENCODINGS), threshold=math.inf)
    possible = {name for match in found for name in match.could_be_from_charset}
    # Western words have no long runs of accents: such bytes are another script's.
    if not possible or (possible == {"cp1252"} and re.search(rb"[\xa1-\xff]{4}", raw)):
        raise InputError(
            "it is not text in UTF-8, UTF-16 or Windows-1252. "
            "Save the table as CSV in UTF-8, as .xlsx or as Parquet."
        )
    return min(possible, key=list(_ENCODINGS).index), raw.count(b"\n")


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
