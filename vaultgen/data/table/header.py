"""Finds the row of column names among a file's first rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from statistics import median_high

from vaultgen.data.table.grid import fold
from vaultgen.data.table.labels import USUAL_TARGETS
from vaultgen.data.table.words import ERRORS, GAPS, GAPS_AMONG_NUMBERS
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings

Row = Sequence[str]
PREVIEW = 200
_CAPTIONS = 3  # The most rows of units or descriptions under the names.
NUMBER = re.compile(r"[-+−]?[$€£]?[.,]?\d[-\d.,:/ ]*(?:[eE][-+]?\d+)?%?")
_NO_VALUE = {"", *GAPS, *GAPS_AMONG_NUMBERS, *map(str.lower, ERRORS)}


@dataclass(frozen=True)
class Header:
    index: int | None  # Of the row of names.
    start: int  # Of the first row of data.


def filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def names_target(row: Row, settings: DataSettings) -> bool:
    wanted = USUAL_TARGETS if settings.target is None else (fold(settings.target),)
    return any(fold(cell) in wanted for cell in row)


class _Body:
    """What the columns usually hold, to tell a row of data from a row about the data."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.cells = [
            Counter(text for cell in column if (text := cell.strip()).lower() not in _NO_VALUE)
            for column in zip_longest(*rows, fillvalue="")
        ]
        self.numeric = [
            2 * sum(n for text, n in cells.items() if NUMBER.fullmatch(text)) > cells.total()
            for cells in self.cells
        ]

    def _tally(self, row: Row) -> tuple[int, int, int]:
        """Cells with a value, those like their column's others, and words above numbers."""
        values = fitting = words = 0
        for cell, cells, numeric in zip(
            map(str.strip, row), self.cells, self.numeric, strict=False
        ):
            if cell.lower() not in _NO_VALUE:
                number = bool(NUMBER.fullmatch(cell))
                values += 1
                fitting += number if numeric else cells[cell] > 1
                words += numeric and not number
        return values, fitting, words

    def is_data(self, row: Row) -> bool:
        values, fitting, words = self._tally(row)
        return 2 * fitting >= values > 0 and not words

    def is_caption(self, row: Row) -> bool:
        _, fitting, words = self._tally(row)
        return words > 0 and not fitting

    def names_once(self, row: Row, settings: DataSettings) -> bool:
        """A word that names the target and does not recur below it is no label."""
        return any(
            names_target([cell], settings)
            and cells[cell.strip()] == 1
            and not NUMBER.fullmatch(cell.strip())
            for cell, cells in zip(row, self.cells, strict=False)
        )


def find_header(rows: Sequence[Row], settings: DataSettings) -> Header:
    widths = [filled(row) for row in rows]
    if not any(widths):
        raise InputError("it is empty: there are no rows. Save or export the table again.")
    if max(widths) < 2:
        raise InputError(
            "it has only one column. A table needs a target and at least one feature, separated "
            "by commas, semicolons, tabs, bars or spaces."
        )
    usual = median_high(width for width in widths if width > 1)
    wide = [i for i, width in enumerate(widths) if width > max(1, usual / 2)]
    body = _Body([rows[i] for i in wide])
    if settings.header is False:
        start = next(i for i, width in enumerate(widths) if width > 1)
        if body.is_caption(rows[wide[0]]):
            raise InputError(
                f"row {wide[0] + 1} holds column names, but the settings say that there are none. "
                "Leave out `--no-header`, and remove `header = false` from vaultgen.toml."
            )
        return Header(None, start)

    index = _row_of_names(rows, wide, body, settings)
    if (
        not settings.header
        and body.is_data(rows[index])
        and not body.names_once(rows[index], settings)
    ):
        raise InputError(
            f"it seems to have no header row: row {index + 1} looks like data. Add `--no-header` "
            f"and give the target by position, as in `--no-header --target {len(rows[index])}`. "
            "If that row does hold the names, set `header = true` under [data] in vaultgen.toml."
        )
    start = index + 1
    for below in [i for i in range(start, len(rows)) if widths[i]][:_CAPTIONS]:
        # A name that is merged down into this row says nothing about it.
        pairs = zip_longest(rows[below], rows[index], fillvalue="")
        if not body.is_caption(["" if cell == name else cell for cell, name in pairs]):
            break
        start = below + 1
    return Header(index, start)


def _row_of_names(rows: Sequence[Row], wide: list[int], body: _Body, settings: DataSettings) -> int:
    """Of the rows above the data, the fullest one that names the target."""
    above = []
    for index in wide[:10]:
        if body.is_data(rows[index]) and not body.names_once(rows[index], settings):
            break
        above.append(index)
    named = [index for index in above if names_target(rows[index], settings)]
    if named:
        return max(named, key=lambda index: filled(rows[index]))
    # An unnamed first column, as an index is saved, must not cost the header its place.
    fullest = max((filled(rows[index]) for index in above), default=0)
    return next(
        (i for i in above if filled(rows[i]) >= fullest - (not rows[i][0].strip())), wide[0]
    )
