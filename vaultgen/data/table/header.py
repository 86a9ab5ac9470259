"""Finds the row of column names among a file's first rows."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile, zip_longest
from statistics import median_high
from typing import NamedTuple

from vaultgen.data.table.gaps import ERRORS, GAPS, GAPS_AMONG_NUMBERS
from vaultgen.data.table.labels import USUAL_TARGETS
from vaultgen.data.table.raw import match_key
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings

Row = Sequence[str]
PREVIEW = 200
_MAX_UNIT_ROWS = 3  # The most rows of units or descriptions under the names.
NUMBER = re.compile(r"(?:[<>≤≥]=? ?)?[-+−]?[$€£]?[.,]?\d[-\d.,:/ ]*(?:[eE][-+]?\d+)?%?")
_ONE_ANSWER = ("response", "open-ended response")  # As SurveyMonkey heads such a column.
_NO_VALUE = {"", *GAPS, *GAPS_AMONG_NUMBERS, *map(str.lower, ERRORS)}


class Header(NamedTuple):
    """Where the column names are, and where the data start."""

    names: int | None  # The index of the row of names.
    start: int  # Of the first row of data.
    answers: int | None = None  # A survey's second row of names, with each question's answers.


def count_filled(row: Row) -> int:
    """The number of cells that are not blank."""
    return sum(bool(cell.strip()) for cell in row)


def names_target(row: Row, settings: DataSettings) -> bool:
    """Whether a cell of the row is the name of the target column."""
    wanted = USUAL_TARGETS if settings.target is None else (match_key(settings.target),)
    # A target given by its position is a number that any row may hold.
    return any(match_key(cell) in wanted and not cell.strip().isdecimal() for cell in row)


class ColumnProfiles:
    """What each column usually holds. It tells a row of data from a row of names or units."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self.cells = [
            Counter(text for cell in column if (text := cell.strip()).lower() not in _NO_VALUE)
            for column in zip_longest(*rows, fillvalue="")
        ]
        self.numeric = [
            2 * sum(n for text, n in cells.items() if NUMBER.fullmatch(text)) > cells.total()
            for cells in self.cells
        ]

    def _compare(self, row: Row) -> tuple[int, list[str], bool]:
        """How many cells fit their column, the other words, and if one is among numbers."""
        fitting, words, misplaced = 0, [], False
        for cell, cells, numeric in zip(row, self.cells, self.numeric, strict=False):
            text = cell.strip()
            if NUMBER.fullmatch(text) if numeric else cells[text] > 1:
                fitting += 1
            elif text.lower() not in _NO_VALUE:
                words.append(text)
                misplaced |= numeric
        return fitting, words, misplaced

    def is_data(self, row: Row, settings: DataSettings) -> bool:
        fitting, words, misplaced = self._compare(row)
        # A word that names the target, and does not recur below it, is no label.
        named = names_target(words, settings)
        return fitting >= max(1, len(words)) and not misplaced and not named

    def is_unit_row(self, row: Row) -> bool:
        """Whether the row has words in columns of numbers, and no cell that fits its column."""
        fitting, _, misplaced = self._compare(row)
        return misplaced and not fitting

    def is_answer_row(self, row: Row, questions: Row) -> bool:
        """Whether the row is the second of a survey's two rows of names.

        It has no number, but headings such as Response, or names for the columns that continue a
        question.
        """
        pairs = [(a.strip(), q.strip()) for a, q in zip_longest(row, questions, fillvalue="")]
        if count_filled(questions) < 2 or any(NUMBER.fullmatch(answer) for answer, _ in pairs):
            return False
        once = [a for (a, _), cells in zip(pairs, self.cells, strict=False) if cells[a] == 1]
        headings = sum(answer.casefold() in _ONE_ANSWER for answer in once)
        continued = any(answer and not question for answer, question in pairs)
        # Nothing stands under the name of the respondent's number.
        below_id = pairs[0][1] and not pairs[0][0] and self.numeric[0]
        return headings > 1 or bool(below_id and (headings or continued))


def joined_names(questions: Row, answers: Row) -> list[str]:
    """One name for each column under a survey's two rows of names."""
    names, asked = [], ""
    for question, answer in zip_longest(questions, answers, fillvalue=""):
        asked = question.strip() or asked
        alone = not answer.strip() or answer.strip().casefold() in _ONE_ANSWER
        names.append(question if alone else f"{asked} - {answer.strip()}")
    return names


def header_at(rows: Sequence[Row], index: int, body: ColumnProfiles) -> Header:
    """The header whose names begin in the row `index`."""
    if index + 1 < len(rows) and body.is_answer_row(rows[index + 1], rows[index]):
        return Header(index, index + 2, index + 1)
    return Header(index, skip_unit_rows(rows, index + 1, rows[index], body))


def find_header(rows: Sequence[Row], settings: DataSettings) -> Header:
    widths = [count_filled(row) for row in rows]
    if not any(widths):
        raise InputError("it is empty: there are no rows. Save or export the table again.")
    if max(widths) < 2:
        raise InputError(
            "it has only one column. A table needs a target and at least one feature, separated "
            "by commas, semicolons, tabs, bars or spaces."
        )
    usual = median_high(width for width in widths if width > 1)
    wide = [i for i, width in enumerate(widths) if width > max(1, usual / 2)]
    body = ColumnProfiles([rows[i] for i in wide])
    if settings.header is False:
        if body.is_unit_row(rows[wide[0]]):
            raise InputError(
                f"row {wide[0] + 1} holds column names, but the settings say that there are none. "
                "Leave out `--no-header`, and remove `header = false` from vaultgen.toml."
            )
        return Header(None, next(i for i, width in enumerate(widths) if width > 1))

    top = next(i for i, width in enumerate(widths) if width > 1)
    if (header := header_at(rows, top, body)).answers and not body.is_data(rows[top], settings):
        return header
    above = list(takewhile(lambda i: not body.is_data(rows[i], settings), wide[:10]))
    if not above and not settings.header:
        raise InputError(
            f"it seems to have no header row: row {wide[0] + 1} looks like data. Add `--no-header` "
            f"and give the target by position, as in `--no-header --target {len(rows[wide[0]])}`. "
            "If that row does hold the names, set `header = true` under [data] in vaultgen.toml."
        )
    # Prefer a row that names the target, then the fullest, then the first.
    # An unnamed first column, as an index is saved, counts as named.
    index = max(
        above or wide[:1],
        key=lambda i: (names_target(rows[i], settings), count_filled(rows[i][1:])),
    )
    return header_at(rows, index, body)


def skip_unit_rows(rows: Sequence[Row], start: int, names: Row, body: ColumnProfiles) -> int:
    """The index of the first row from `start` on that is no row of units or descriptions."""
    for below in [i for i in range(start, len(rows)) if count_filled(rows[i])][:_MAX_UNIT_ROWS]:
        # A name that is merged down into this row says nothing about it.
        pairs = zip_longest(rows[below], names, fillvalue="")
        if not body.is_unit_row(["" if cell == name else cell for cell, name in pairs]):
            break
        start = below + 1
    return start
