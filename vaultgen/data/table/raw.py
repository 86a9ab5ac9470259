"""A table as named columns of text, before any cell is parsed."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from vaultgen.arrays import Bools, Ints
from vaultgen.data.audit import Cell, Skipped
from vaultgen.errors import InputError, did_you_mean

_PADDING = " \t\r\n\0\x1a\xa0\u200b\u202f\u3000\ufeff"
_CONTROLS = re.compile(r"\x1b\[[0-9;]*m|[\0-\x08\x0e-\x1b\x7f]")  # With terminal colours.
_LISTED, _EXAMPLES = 40, 5


@dataclass(frozen=True, eq=False)
class Column:
    """A column of text. Each distinct text is stored once, so that it is parsed once."""

    name: str
    values: pd.Series
    codes: Ints  # For each row, a position in `values`.
    numeric: Bools  # For each of `values`, whether the file holds it as a number, not as text.
    nested: bool = False  # Lists or binary data, which have no text.
    nominal: bool = False  # The file declares it a category, whatever its values look like.
    quantity: bool = False  # The file declares it a number, whatever its name says.
    literal: bool = False  # The file knows gaps, so no text stands for one.
    blank: str = ""  # How the format writes a cell that is read as empty.
    outside: bool = False  # Unnamed, and to the right of the last named column.
    unnamed_first: bool = (
        False  # Unnamed, and first in a row of names: where pandas and R save an index.
    )

    @classmethod
    def of(cls, name: str, cells: Any, numeric: Bools | bool = False, **traits: Any) -> "Column":
        """From an Arrow array of strings. `numeric` is given for each row, or once for all."""
        texts = pc.utf8_trim(cells, _PADDING).fill_null("")
        codes, values = pd.Series(texts, dtype="str").factorize()
        numbers = np.zeros(len(values), dtype=bool)
        numbers[codes[numeric]] = True
        return cls(name, pd.Series(values), codes.astype(np.int32), numbers, **traits)

    @cached_property
    def counts(self) -> Ints:
        """The number of rows with each of `values`."""
        return np.bincount(self.codes, minlength=len(self.values))

    @property
    def filled(self) -> Bools:
        """Which rows are not empty."""
        return (self.values != "").to_numpy()[self.codes]

    def text(self, row: int) -> str:
        return str(self.values.iloc[self.codes[row]])

    def take(self, rows: Bools) -> "Column":
        codes, kept = pd.factorize(self.codes[rows])
        values = self.values.iloc[kept].reset_index(drop=True)
        return replace(
            self, values=values, codes=codes.astype(np.int32), numeric=self.numeric[kept]
        )


@dataclass(frozen=True, eq=False)
class RawTable:
    """The columns of a file, and what is known about where they came from."""

    columns: tuple[Column, ...]
    numbers: Ints  # Each row's number, as a spreadsheet shows it.
    form: str
    separator: str | None = None
    skipped: tuple[Skipped, ...] = ()
    target: str | None = None  # The column that the format itself makes the default target.
    files: tuple[str, ...] = ()  # If each row is a file of a folder, their paths there.

    @classmethod
    def of(cls, columns: Iterable[Column], form: str, target: str | None = None) -> "RawTable":
        """A table of these columns, with rows numbered from 1."""
        held = tuple(columns)
        return cls(held, 1 + np.arange(len(held[0].codes)), form, target=target)

    @cached_property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def find(self, name: str, key: str = "target") -> Column:
        """The column that the setting `key` calls `name`."""
        return self.columns[find_column(self.names, name, key)]

    def examples(self, column: Column, rows: Bools) -> tuple[Cell, ...]:
        """The first few cells of these rows."""
        first = np.flatnonzero(rows)[:_EXAMPLES]
        return tuple(Cell(int(self.numbers[row]), column.text(row)[:60]) for row in first)

    def cite(self, column: Column, values: Bools) -> str:
        """The first cell that holds one of these distinct values, for a message."""
        row = int(np.argmax(values[column.codes]))
        return f"row {self.numbers[row]} has `{column.text(row)}`"

    def without(self, rows: Bools, reason: str | None = None) -> "RawTable":
        """The table without these rows. With a `reason`, they are recorded as skipped."""
        if not rows.any():
            return self
        return replace(
            self,
            columns=tuple(column.take(~rows) for column in self.columns),
            numbers=self.numbers[~rows],
            skipped=self.skipped + (Skipped.of(reason, self.numbers[rows]) if reason else ()),
        )


# Arrow directly: pandas would parse each pattern in Python on every call.
def matches(texts: pd.Series, pattern: str, ignore_case: bool = False) -> Bools:
    """Which texts match as a whole."""
    found = pc.match_substring_regex(pa.array(texts), f"^(?:{pattern})$", ignore_case=ignore_case)
    return np.array(found, dtype=bool)


def substitute(texts: pd.Series, pattern: str, replacement: str) -> pd.Series:
    changed = pc.replace_substring_regex(pa.array(texts), pattern, replacement)
    return pd.Series(changed, index=texts.index, dtype="str")


def clean_text(text: str) -> str:
    """The text in Unicode NFC, without control codes, padding or repeated spaces."""
    visible = _CONTROLS.sub("", text).strip(_PADDING)
    return " ".join(unicodedata.normalize("NFC", visible).split())


def match_key(name: str) -> str:
    """A key by which names compare equal whatever their case, spaces and underscores."""
    return re.sub("[ _]+", " ", clean_text(name)).casefold()


def name_words(name: str) -> list[str]:
    """The words of a name in lower case: `visitDate` and `Visit_date` both give visit, date."""
    return re.findall(r"[^\W_]+|#", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())


def column_names(header: Sequence[str]) -> list[str]:
    """A distinct name for every column."""
    names: dict[str, None] = {}
    for position, cell in enumerate(header, start=1):
        names[unique_name(clean_text(cell) or f"column {position}", names)] = None
    return list(names)


def unique_name(name: str, taken: set[str] | dict[str, None]) -> str:
    """The name or, if it is taken, the first free one of "name (2)", "name (3)" and so on."""
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name} ({number})"
    return candidate


def find_column(names: Sequence[str], wanted: str, key: str) -> int:
    """The index of the column that a setting names: as written, in another case, or by position."""
    found = [i for i, name in enumerate(names) if name == clean_text(wanted)]
    found = found or [i for i, name in enumerate(names) if match_key(name) == match_key(wanted)]
    if not found and wanted.isdecimal():
        found = [i for i, name in enumerate(names) if name == f"column {wanted}"]
        found = found or [i for i in range(len(names)) if i + 1 == int(wanted)]
    if len(found) == 1:
        return found[0]
    if found:
        raise InputError(
            f"`{key}` names `{wanted}`, which could be {list_names([names[i] for i in found])}. "
            "Write the name exactly."
        )
    hint = did_you_mean(wanted, names)
    raise InputError(
        f"`{key}` names `{wanted}`, but there is no such column. "
        + (f"{hint} " if hint.endswith("?") else "")
        + f"The columns are {list_names(names)}."
        + " If they look garbled, set `encoding` under [data]." * (not "".join(names).isascii())
    )


def list_names(names: Sequence[str]) -> str:
    """The names in backticks, for a message."""
    more = f" and {len(names) - _LISTED:,} more" if len(names) > _LISTED else ""
    return ", ".join(f"`{name}`" for name in names[:_LISTED]) + more
