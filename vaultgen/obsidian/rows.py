"""How a generated file says whether it shows single rows of a user's data.

The mark is part of the content, so it survives renaming, copying and backing up.
"""

import re
from base64 import b64decode, b64encode
from typing import NamedTuple

ROWS_FOLDER = "Rows"  # Notes of rows have ids that start with it, wherever they are moved.
ROWS_TAG = "machine_learning/rows"
ROWS_KEY = "private_rows"  # True or false, in the data of an interactive figure.

_MARK = re.compile(rb"<!-- vaultgen: (no private rows|private rows(?: ([\w+/=]+))?) -->")


class Mark(NamedTuple):
    """Whether a figure shows private rows. It is written into the SVG as a comment."""

    private: bool
    stand_in: bytes | None = None  # The same figure, drawn without rows.


def marked(svg: bytes, mark: Mark) -> bytes:
    """The SVG with the mark added."""
    words = b"private rows" if mark.private else b"no private rows"
    stand_in = b" " + b64encode(mark.stand_in) if mark.stand_in else b""
    return svg + b"<!-- vaultgen: " + words + stand_in + b" -->\n"


def read_mark(svg: bytes) -> Mark | None:
    """An SVG's mark, if any. Of several, as in figures pasted together, a private one counts."""
    found = _MARK.findall(svg)
    if all(words.startswith(b"no") for words, _ in found):
        return Mark(private=False) if found else None
    try:
        return Mark(True, b64decode(found[0][1]) or None if len(found) == 1 else None)
    except ValueError:
        return Mark(private=True)
