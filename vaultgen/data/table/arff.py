"""Reads Weka's ARFF files."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import arff

from vaultgen.data.table.delimited import lines
from vaultgen.data.table.header import Row
from vaultgen.data.table.layout import transpose
from vaultgen.data.table.limits import check_shape
from vaultgen.data.table.raw import Column, RawTable, column_names
from vaultgen.errors import InputError

_START = re.compile(r"(?:\s|%[^\r\n]*+)*+@(?:relation|attribute)\s", re.IGNORECASE)
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_COMMENT = re.compile(rf"({_QUOTED})|(?<!\S)%.*")
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(\{{|\w+)", re.IGNORECASE)
_NUMBERS = ("numeric", "real", "integer")
_NOMINAL = "{"


def is_arff(text: str) -> bool:
    return bool(_START.match(text))


def read_arff(text: str, encoding: str) -> RawTable:
    """Reads the table. Its rows are numbered from 1, as Weka shows them."""
    source, count = _Statements(text), text.count("\n")
    check_shape(count, 1)
    attributes = _attributes(source)
    check_shape(count - source.number, len(attributes))
    cells, _ = transpose(_rows(source, len(attributes)), len(attributes))
    names = column_names([name for name, _ in attributes])
    columns = (
        Column.of(
            name,
            each.texts,
            numeric=kind in _NUMBERS,
            nominal=kind == _NOMINAL,
            blank="?",
        )
        for name, (_, kind), each in zip(names, attributes, cells, strict=True)
    )
    return RawTable.of(columns, f"ARFF in {encoding}", target=names[-1])


class _Statements(Iterator[str]):
    """The lines of the file, without comments and blank lines."""

    def __init__(self, text: str) -> None:
        self._lines = enumerate(lines(text), start=1)
        self.number = 0  # Of the last line given.

    def __next__(self) -> str:
        while True:
            self.number, line = next(self._lines)
            if statement := (_COMMENT.sub(r"\1", line) if "%" in line else line).strip():
                return statement


def _attributes(source: _Statements) -> list[tuple[str, str]]:
    """The name and the type of each attribute."""
    attributes: list[tuple[str, str]] = []
    for line in source:
        if line.lower() == "@data" and attributes:
            return attributes
        if line.lower().startswith("@relation"):
            continue
        found = _ATTRIBUTE.match(line)
        if not found or found[2].lower() not in (*_NUMBERS, _NOMINAL, "string", "date"):
            raise InputError(
                f"line {source.number} is no ARFF attribute of a type that can be read: numeric, "
                "nominal, string or date. Put quotes around a name with spaces, and `@data` "
                "before the rows."
            )
        name = re.sub(r"\\(.)", r"\1", found[1][1:-1]) if found[1][0] in "'\"" else found[1]
        attributes.append((name, found[2].lower()))
        check_shape(1, len(attributes))
        while found[2] == _NOMINAL and not line.endswith("}"):  # A long list may be wrapped.
            line = next(source, "@")
            if line.startswith("@"):
                raise InputError(f"the values of `{name}` have no closing brace. Add one.")
    raise InputError("it is an ARFF file with no `@data` line. Download or save it again.")


def _rows(source: _Statements, width: int) -> Iterator[Row]:
    # Declared as strings, since the library knows no dates, and cuts an `integer` 1.5 down to 1.
    header = ["@relation table", *(f"@attribute a{n} string" for n in range(width)), "@data"]
    table: Any = arff.load(chain(header, map(_dense, source)), return_type=arff.DENSE_GEN)
    try:
        for row in table["data"]:
            yield [cell.encode(errors="replace").decode() if cell else "" for cell in row]
    except (arff.ArffException, ValueError):
        raise InputError(
            f"line {source.number} does not hold {width} values with commas between them, one for "
            "each attribute. Put quotes around a value with a space, a comma or a quotation mark."
        ) from None


def _dense(line: str) -> str:
    if line.startswith("{"):
        raise InputError(
            "it is a sparse ARFF file. Save it as a dense one, with Weka's SparseToNonSparse "
            "filter, or as CSV."
        )
    return line
