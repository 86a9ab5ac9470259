"""Worked arithmetic that turns one number for each class into a probability."""

from vaultgen.arrays import Floats
from vaultgen.writing.worked import n, total, worked

_MOST_TERMS = 4  # A longer sum would run off the page.


def share_of(parts: Floats, at: int) -> str:
    return worked(n(parts[at]) / (total(parts) if len(parts) <= _MOST_TERMS else parts.sum()))
