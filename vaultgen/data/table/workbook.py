"""Reads workbooks: .xlsx, .xls and .ods."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from io import BytesIO
from itertools import islice

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
    load_workbook,
)

from vaultgen.data.table.header import PREVIEW, Row, count_filled, find_header
from vaultgen.data.table.labels import find_target
from vaultgen.data.table.layout import RowSource
from vaultgen.data.table.limits import MIN_ROWS
from vaultgen.data.table.raw import column_names, list_names, match_key
from vaultgen.data.table.typed import as_text
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings

CellRange = tuple[tuple[int, int], tuple[int, int]]  # Its first and last cell, by row and column.


def sheets(content: bytes, wanted: str | None) -> list[RowSource]:
    """The sheet of that name if there is one, or else all that are visible."""
    with _as_input_error(), load_workbook(BytesIO(content)) as book:
        each = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = [
            sheet.name for sheet in each if wanted and match_key(sheet.name) == match_key(wanted)
        ]
        names = names or [sheet.name for sheet in each if sheet.visible == SheetVisibleEnum.Visible]
        if not names:
            raise CalamineError("it has no visible sheet of cells")
        return [_load(book, name) for name in names]


def _load(book: CalamineWorkbook, name: str) -> RowSource:
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        return _row_source(sheet, sheet.merged_cell_ranges)
    except MergedCellsNotSupported:  # In .ods files.
        return _row_source(book.get_sheet_by_name(name, load_merged_cells=False), [])


@contextmanager
def _as_input_error() -> Iterator[None]:
    """Turns an error of the workbook library into an `InputError`."""
    try:
        yield
    except (CalamineError, OverflowError) as error:
        raise InputError(
            f"it cannot be read as a workbook ({str(error)[:200]}). Open it and save the table "
            "again, as .xlsx or CSV, with no password."
        ) from None


def _row_source(sheet: CalamineSheet, merged: list[CellRange]) -> RowSource:
    top = list(islice(_rows(sheet, merged), PREVIEW))
    form = f"the sheet “{sheet.name}” of a workbook"
    return RowSource(partial(_rows, sheet, merged), top, form, sheet.height, sheet=sheet.name)


def choose_sheet(options: list[RowSource], settings: DataSettings) -> RowSource:
    """The sheet that the settings name, or the only one that has a table with the target."""
    if settings.sheet is not None and match_key(options[0].sheet or "") != match_key(
        settings.sheet
    ):
        raise InputError(
            f"`sheet` names `{settings.sheet}`, but there is no such sheet. "
            f"The sheets are {list_names([each.sheet or '' for each in options])}."
        )
    tables = [each for each in options if _has_target(each, settings)]
    if len(tables) > 1:
        raise InputError(
            f"the sheets {list_names([each.sheet or '' for each in tables])} each hold a table "
            f'with the target. Choose one with `sheet = "{tables[0].sheet}"` under [data] in '
            "vaultgen.toml."
        )
    return max(tables or options, key=lambda each: sum(map(count_filled, each.first_rows)))


def _has_target(sheet: RowSource, settings: DataSettings) -> bool:
    try:
        header = find_header(sheet.first_rows, settings)
        at = find_target(column_names(sheet.written(header)), settings.target)
    except InputError:
        return False
    labels = [row[at] for row in sheet.first_rows[header.start :] if at < len(row) and row[at]]
    # A sheet that describes the columns names the target too, but repeats nothing below it.
    return len(labels) >= MIN_ROWS and len(set(labels)) < len(labels)


def _rows(sheet: CalamineSheet, merged: list[CellRange]) -> Iterator[Row]:
    """The rows as text. A cell that is merged down a column fills each of its rows."""
    merged_down = defaultdict(list)  # By row, the columns that continue the cell above.
    for (top, left), (bottom, right) in merged:
        for number in range(top + 1, min(bottom, sheet.total_height) + 1) if left == right else ():
            merged_down[number].append(left)
    margin = [""] * (sheet.start[1] if sheet.start else 0)
    row: list[str] = []
    stored: Iterator[Sequence[object]] = sheet.iter_rows(preserve_errors=True)
    with _as_input_error():
        for number, cells in enumerate(stored):
            above, row = row, margin + [_text(cell) for cell in cells]
            for index in merged_down.get(number, ()):
                if index < len(above):
                    row[index] = above[index]
            while row and not row[-1]:
                row.pop()
            yield row


def _text(cell: object) -> str:
    if isinstance(cell, CellError):
        return cell.value
    if isinstance(cell, bool):
        return str(cell).upper()
    return as_text(cell)
