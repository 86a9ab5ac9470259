"""Reads text files whose cells are separated by commas, semicolons, tabs, bars or spaces."""

import codecs
import csv
import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import dropwhile, islice

from vaultgen.data.audit import WINDOWS_ENCODING
from vaultgen.data.table.header import NUMBER, PREVIEW, Row, count_filled, names_target
from vaultgen.data.table.layout import RowSource
from vaultgen.data.table.limits import MAX_BYTES, MAX_LINE
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings

_SEPARATORS = {"\t": "tab", ";": "semicolon", ",": "comma", "|": "bar", " ": "space"}
_MARKS = codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE
_NO_MARK = "it is not text, or UTF-16 with no byte-order mark. Save it as UTF-8 CSV."
_BINARY = "it is not text, but binary data in no format that is read. Save a table as CSV."
_CONTROLS = re.compile(rb"[\0-\x08\x0e-\x19]")
_START, _STRAY_CONTROLS = 1000, 20  # Random bytes have four times as many at a file's start.
_WIDE = re.compile(rb"(?:[^\0]\0){4}|(?:\0[^\0]){4}")
_LINE = re.compile(rf"(?s)(?=.)[^\r\n]{{0,{MAX_LINE}}}(?:\r\n?|\n)?")
_QUOTED = re.compile(r' *"((?:[^"]|"")*+)"')
_SAY = 'Name its encoding under [data], as in `encoding = "cp1251"`, or save it in UTF-8.'


def decode_text(content: bytes, encoding: str | None) -> tuple[str, str]:
    """The text, and the name of its encoding. `encoding` is for files that are not Unicode."""
    codec = _codec(encoding or "cp1252")
    tried = [codec] if encoding and content.isascii() else ["utf-8", codec]
    if content.startswith(_MARKS):
        tried = [json.detect_encoding(content)]
    elif not encoding and len(_CONTROLS.findall(content[:_START].rstrip(b"\0"))) > _STRAY_CONTROLS:
        raise InputError(_NO_MARK if _WIDE.match(content) else _BINARY)
    for each in tried:
        with suppress(UnicodeError):
            text = content.decode(each)
            if "\0" in text[:2]:
                raise InputError(_NO_MARK)
            unicode = re.match(r"utf-(8|16|32)", each)
            return text, unicode[0].upper() if unicode else each if encoding else WINDOWS_ENCODING
    known = dict.fromkeys(
        ("UTF-8", "UTF-16", (encoding or WINDOWS_ENCODING).replace("utf-", "UTF-"))
    )
    raise InputError(f"it is not text in {' or '.join(known)}. {_SAY}")


def _codec(name: str) -> str:
    with suppress(LookupError, ValueError):
        "".encode(name)  # Refuses codecs such as base64.
        if not re.search("escape|idna|punycode", codec := codecs.lookup(name).name):
            return codec
    raise InputError(f"`encoding` names `{name}`, which is no encoding of text files. {_SAY}")


def lines(text: str) -> Iterator[str]:
    """The lines, one at a time. StringIO would hold a large file at four bytes a character."""
    for line in _LINE.finditer(text):
        if len(line[0]) >= MAX_LINE:
            raise InputError(f"a line passes the limit of {MAX_LINE:,} characters.")
        yield line[0]


def split_at_separators(text: str, encoding: str) -> list[RowSource]:
    """One way to read the text for each possible separator."""
    if re.match(r"\s*<(\?xml|!|html|table)", text):
        raise InputError("it holds XML or HTML. Save the table as CSV, .xlsx or Parquet.")
    csv.field_size_limit(MAX_BYTES)
    count, start = max(text.count("\n"), text.count("\r")), text[:MAX_LINE]
    return [
        RowSource(
            partial(_rows, text, separator),
            list(islice(_rows(start, separator, strict=False), PREVIEW)),
            f"{name}-separated text in {encoding}",
            count,
            separator,
        )
        for separator, name in _SEPARATORS.items()
    ]


def _rows(text: str, separator: str, strict: bool = True) -> Iterator[Row]:
    each = lines(text)
    if separator == "\t" and '"' in text and _has_a_row_on_each_line(text):
        yield from (list(map(_unquoted, line.rstrip("\r\n").split("\t"))) for line in each)
        return
    if separator == " ":
        each = (line.replace("\t", " ").strip() + "\n" for line in each)
    done = 0
    try:
        for row in csv.reader(each, delimiter=separator, skipinitialspace=True, strict=strict):
            yield row
            done += 1
    except csv.Error:
        raise InputError(
            f'row {done + 1} has a quotation mark (") that is not closed, or text after the one '
            'that closes a cell. Inside a quoted cell, write each mark twice ("").'
        ) from None


def _has_a_row_on_each_line(text: str) -> bool:
    """Whether all lines, but for titles and blank ones, hold equally many tabs.

    Then no cell spans lines or holds a tab, and so a quotation mark may be part of a cell's text:
    most programs that write tabs quote nothing.
    """
    tabs = (line.count("\t") for line in lines(text) if line.strip())
    return len(set(dropwhile(lambda count: not count, tabs))) == 1


def _unquoted(cell: str) -> str:
    quoted = _QUOTED.fullmatch(cell)
    return quoted[1].replace('""', '"') if quoted else cell


def table_score(source: RowSource, settings: DataSettings) -> tuple[bool, bool, bool, int, float]:
    """A sort key that is highest for the separator which makes the text most like a table."""
    rows = list(filter(count_filled, source.first_rows))
    alike = max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
    named = any(len(row) > 1 and names_target(row, settings) for row in rows[:30])
    cells = [cell.strip() for row in rows[-20:] for cell in row] or [""]
    numbers = sum(bool(NUMBER.fullmatch(cell)) and " " not in cell for cell in cells) / len(cells)
    # Spaces occur in any text, so they separate cells only if nothing else does.
    return 2 * alike >= len(rows), named, source.separator != " ", alike, numbers
