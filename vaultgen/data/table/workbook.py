"""Excel workbooks."""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from datetime import timedelta
from itertools import islice
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile, ZipFile

from vaultgen.data.table.grid import Grid, column_names, fold, listing
from vaultgen.data.table.header import PREVIEW, Row, filled, find_header
from vaultgen.data.table.labels import find_target
from vaultgen.data.table.layout import Rows, collect
from vaultgen.data.table.limits import MAX_BYTES, MIN_ROWS, check_bytes
from vaultgen.data.table.numbers import DOUBTFUL
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings

_DOUBTFUL = re.compile(DOUBTFUL)
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"')


def read_workbook(path: Path, settings: DataSettings) -> Grid:
    from openpyxl import load_workbook

    try:
        with path.open("rb") as file, warnings.catch_warnings():
            warnings.simplefilter("ignore", UserWarning)  # About styles and extensions.
            unpacked = sum(entry.file_size for entry in ZipFile(file).infolist())
            check_bytes(unpacked, 2 * MAX_BYTES, unpacked=True)
            with closing(load_workbook(file, read_only=True, data_only=True)) as book:
                sheet = _choose(book.worksheets, settings)
                form = f"the sheet “{sheet.title}” of an Excel workbook"
                return collect(Rows(_rows(sheet, _merged_down(sheet)), form), settings)
    except (BadZipFile, KeyError, ParseError, OSError):
        raise InputError(
            "it is not a whole .xlsx workbook. If it is an archive, unpack it; otherwise open it "
            "and save it again, as .xlsx or CSV."
        ) from None


def _choose(sheets: list[Any], settings: DataSettings) -> Any:
    """The sheet that the settings name, or the only one that has a table with the target."""
    if settings.sheet is not None:
        for sheet in sheets:
            if fold(sheet.title) == fold(settings.sheet):
                return sheet
        raise InputError(
            f"`sheet` names `{settings.sheet}`, but there is no such sheet. "
            f"The sheets are {listing([sheet.title for sheet in sheets])}."
        )
    tops = {s: list(islice(_rows(s, {}), PREVIEW)) for s in sheets if s.sheet_state == "visible"}
    tables = [sheet for sheet, top in tops.items() if _has_target(top, settings)]
    if len(tables) > 1:
        raise InputError(
            f"the sheets {listing([sheet.title for sheet in tables])} each hold a table with the "
            f'target. Choose one with `sheet = "{tables[0].title}"` under [data] in vaultgen.toml.'
        )
    return tables[0] if tables else max(tops, key=lambda sheet: sum(map(filled, tops[sheet])))


def _has_target(top: list[Row], settings: DataSettings) -> bool:
    try:
        header = find_header(top, settings)
        names = [""] * max(map(len, top)) if header.index is None else top[header.index]
        target = find_target(column_names(names), settings.target)
    except InputError:
        return False
    labels = [row[target] for row in top[header.start :] if target < len(row) and row[target]]
    # A sheet that describes the columns names the target too, but repeats nothing below it.
    return len(labels) >= MIN_ROWS and len(set(labels)) < len(labels)


def _merged_down(sheet: Any) -> dict[int, list[int]]:
    """By row number, the indices of the cells that are merged with the one above."""
    from openpyxl.utils import range_boundaries

    ranges, block = set(), b""
    # openpyxl lists merged cells only if it holds the whole sheet in memory.
    with sheet._get_source() as xml:
        while more := xml.read(2**20):
            block = block[-100:] + more
            ranges.update(_MERGED.findall(block))
    merged = defaultdict(list)
    for left, top, right, bottom in (range_boundaries(each.decode()) for each in ranges):
        if left and top and bottom and left == right:
            for number in range(top + 1, bottom + 1):
                merged[number].append(left - 1)
    return merged


def _rows(sheet: Any, merged: dict[int, list[int]]) -> Iterator[Row]:
    sheet.reset_dimensions()  # Some programs record the wrong size.
    row: list[str] = []
    for number, cells in enumerate(sheet.iter_rows(values_only=True), start=1):
        above, row = row, [_text(cell) for cell in cells]
        row += [""] * (len(above) - len(row))
        for index in merged.get(number, ()):
            if index < len(above):
                row[index] = above[index]
        while row and not row[-1]:
            row.pop()
        yield row


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, timedelta):
        cell = cell / timedelta(hours=1)
    if isinstance(cell, float):
        text = repr(cell).removesuffix(".0")
        return f"{text}e0" if _DOUBTFUL.match(text) else text
    return "" if cell is None else str(cell)
