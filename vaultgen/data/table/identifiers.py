"""Tells columns that name a row or a subject from columns that describe it."""

import re

import numpy as np
import pandas as pd

from vaultgen.arrays import Floats
from vaultgen.data.table.grid import name_words

MANY_LEVELS = 30
_ID_WORDS = {"id", "uuid", "guid", "identifier", "mrn", "ssn"}
_SUBJECTS = {
    *("patient", "subject", "participant", "person", "individual", "respondent", "donor"),
    *("user", "customer", "client", "member", "account", "student", "employee", "player"),
    *("speaker", "animal", "mouse", "household", "device", "case", "sample", "specimen", "record"),
}
_NUMBERING = {"no", "nr", "num", "number", "code", "key", "name", "ref", "#"}
_COUNTERS = re.compile(r"(row|line|serial|s|sr|sl)? ?(no|nr|num|number|#|names?)?|index|idx|key")
_PERSONAL = re.compile(r"(full|first|last|user|sur)? ?name|(e ?mail|phone)( .*)?|address")
_SAVED_INDEX = re.compile(r"unnamed 0|index level \d+")
_CODES = r"(?i)(?:[0-9a-f]{8}[0-9a-f-]{8,}|[^@\s]+@[^@\s]+\.[a-z]+)"


def names_a_subject(name: str) -> bool:
    """`id`, `patient_id`, `Subject No`, but not `product_type_id`."""
    words = _words(name)
    rest = set(words) - _ID_WORDS - _NUMBERING
    if not rest:
        return bool(_ID_WORDS & set(words))
    return len(rest) == 1 and rest <= _SUBJECTS and words[0] not in _NUMBERING


def is_named_id(name: str) -> bool:
    words = _words(name)
    return bool(words and {words[0], words[-1]} & _ID_WORDS)


def is_identifier(name: str, values: pd.Series, rows: int, numbers: Floats | None) -> bool:
    """`values` are the distinct ones in `rows` filled cells; `numbers` those cells, if numeric."""
    distinct, words = len(values), " ".join(_words(name))
    many = distinct > MANY_LEVELS or (distinct >= 10 and rows <= 10 * distinct)
    if is_named_id(name):
        return many or distinct == rows or (names_a_subject(name) and distinct >= 4)
    if _PERSONAL.fullmatch(words) and many:
        return True
    if numbers is not None and (numbers % 1 != 0).any():
        return False
    if names_a_subject(name):
        return many or (distinct >= 6 and bool(values.str.contains("[0-9]").all()))
    if (
        words
        and (_COUNTERS.fullmatch(words) or _SAVED_INDEX.fullmatch(words))
        and distinct > 0.9 * rows
    ):
        return True
    if numbers is not None:
        return _is_serial(numbers, distinct)
    if distinct < 10:
        return False
    one_prefix = rows <= 20 * distinct and _one_prefix(values)
    return one_prefix or bool(values.str.fullmatch(_CODES).all())


def _is_serial(numbers: Floats, distinct: int) -> bool:
    """Whole numbers that count the rows, only ever rise or fall, or are long and of one length."""
    if distinct < max(10, 0.98 * len(numbers)):
        return False
    steps = np.diff(numbers)
    dense = np.ptp(numbers) < 1.1 * distinct
    sorted_runs = max((steps > 0).mean(), (steps < 0).mean()) > 0.95 and distinct >= 20
    long = numbers.min() >= 10**7 and len(f"{numbers.min():.0f}") == len(f"{numbers.max():.0f}")
    return bool(dense or sorted_runs or long)


def _one_prefix(values: pd.Series) -> bool:
    """P001, P002 and so on. A few codes with no padding, such as G1 to G12, are levels."""
    prefixes = values.str.replace("[0-9]+$", "", regex=True)
    numbered = len(values) > MANY_LEVELS or values.str.len().nunique() == 1
    return numbered and prefixes.nunique() == 1 and 0 < len(prefixes.iloc[0]) <= 12


def _words(name: str) -> list[str]:
    words = name_words(name)
    if len(words) == 1 and words[0].removesuffix("id") in _SUBJECTS | {"row", "passenger"}:
        return [words[0].removesuffix("id"), *["id"] * words[0].endswith("id")]
    return words
