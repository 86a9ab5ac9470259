"""Reads JSON records: a list of objects, or one object after another, as in JSON Lines."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from vaultgen.data.table import limits
from vaultgen.data.table.header import Row
from vaultgen.data.table.layout import transpose
from vaultgen.data.table.raw import Column, RawTable, column_names
from vaultgen.data.table.typed import as_text
from vaultgen.errors import InputError

_START = re.compile(r"""\s*(?:(?://|```).*\s*)?(\{\s*["'}]|\[\s*[\[\]{])""")
_NEXT = re.compile(r"[^\s,]")
_SHAPE = (
    'Save one object for each row, as in [{"size": 3, "label": "a"}, …]. '
    'pandas does so with `to_json(orient="records")`.'
)


def is_json(text: str) -> bool:
    return bool(_START.match(text))


def read_records(text: str, encoding: str) -> RawTable:
    """Reads the table, with rows from 1. An inner object gives columns such as `address.town`.

    A column that holds lists is marked as nested.
    """
    if max(map(text.count, ",{[")) > limits.MAX_CELLS:  # The parser would hold them all.
        raise InputError(f"it passes the limit of {limits.MAX_CELLS:,} cells. {limits.SAMPLE}")
    places: dict[tuple[str, ...], int] = {}
    lists: set[int] = set()

    def row(number: int, record: Any) -> Row:
        if not isinstance(record, dict):
            raise InputError(f"it holds JSON, but record {number} is not an object. {_SHAPE}")
        cells = [""] * len(places)
        for keys, value in _fields(record):
            if (at := places.setdefault(keys, len(places))) == len(cells):
                cells.append("")
            if isinstance(value, list):
                lists.add(at)
            else:
                cells[at] = _valid_text(as_text(value))
        return cells

    try:
        cells, _ = transpose((row(*each) for each in enumerate(_records(text), 1)), 1, typed=True)
        names = column_names([_valid_text(".".join(keys)) for keys in places] or [""])
        columns = [Column.of(name, *each) for name, each in zip(names, cells, strict=True)]
    except json.JSONDecodeError as error:
        raise InputError(
            f"it is not valid JSON at line {error.lineno}, column {error.colno}: "
            f"{error.msg.removesuffix(' at')}. Mend it there, or export the table again."
        ) from None
    except (RecursionError, ValueError):
        raise InputError(
            f"it holds JSON that is nested too deeply, or a value that cannot be read. {_SHAPE}"
        ) from None
    # Where other records have an object, one that says null has gaps, not a column of its own.
    parents = {keys[:depth] for keys in places for depth in range(1, len(keys))}
    kept = (
        replace(column, nested=at in lists)
        for at, (keys, column) in enumerate(zip(places or [()], columns, strict=True))
        if keys not in parents or at in lists or column.filled.any()
    )
    return RawTable.of(kept, f"JSON records in {encoding}")


def _records(text: str) -> Iterator[Any]:
    decoder, end, first = json.JSONDecoder(object_pairs_hook=_without_repeated_keys), 0, True
    while start := _NEXT.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        if first and isinstance(value, dict) and not _NEXT.search(text, end):
            value = _unwrapped(value)
        yield from value if isinstance(value, list) else [value]
        first = False


def _without_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """The pairs as a dict. Refuses a key that occurs twice."""
    found = dict(pairs)
    if len(found) < len(pairs):
        keys = [key for key, _ in pairs]
        twice = next(key for at, key in enumerate(keys) if key in keys[:at])
        raise InputError(f"a JSON object has the key `{twice}` twice. Rename or remove one.")
    return found


def _unwrapped(whole: dict[str, Any]) -> Any:
    """The records of a file with one object: those in {"data": [records]}, or the object itself."""
    lists = [v for v in whole.values() if isinstance(v, list) and v and isinstance(v[0], dict)]
    if len(lists) == 1:
        return lists[0]
    if lists or all(isinstance(value, list | dict) for value in whole.values()):
        raise InputError(f"it holds JSON, but not one list of records. {_SHAPE}")
    return whole


def _valid_text(text: str) -> str:
    """The text without lone surrogates, which JavaScript writes when it cuts an emoji in half."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def _fields(record: dict[str, Any], *above: str) -> Iterator[tuple[tuple[str, ...], Any]]:
    """Each value in a record and its inner objects, with the keys that lead to it."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, *above, key)
        else:
            yield (*above, key), value
