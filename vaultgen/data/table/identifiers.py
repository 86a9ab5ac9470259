"""Tells columns that name a row or a subject from columns that describe it."""

import re

import numpy as np
import pandas as pd

from vaultgen.arrays import Floats
from vaultgen.data.table.grid import Column, matches, name_words

MANY_LEVELS = 30
_ID_WORDS = {"id", "uuid", "guid", "identifier", "mrn", "ssn", "pid", "uid"}
_PEOPLE = {
    *("patient", "participant", "person", "individual", "respondent", "donor", "user"),
    *("customer", "client", "member", "student", "employee", "player", "speaker"),
}
_SUBJECTS = _PEOPLE | {
    *("subject", "subj", "usubj", "cust", "account", "animal", "mouse", "household", "device"),
    *("case", "sample", "specimen", "record"),
}
_NUMBER_WORDS = {"no", "nr", "nbr", "num", "number", "nummer", "key", "ref", "#"}
_NUMBERING = _NUMBER_WORDS | {"code", "name"}
_JOINED = re.compile(rf"({'|'.join(sorted(_SUBJECTS))}|row|passenger)(id|no|name)|(.+)(nummer)")
_COUNTERS = re.compile(r"(row|line|serial|s|sr|sl)? ?(no|nr|num|number|#|names?)?|index|idx|key")
_PART_OF_NAME = re.compile(r"(.* )?(first|last|given|family|middle|sur|fore|vor|nach) ?name")
_PERSONAL = re.compile(
    rf"{_PART_OF_NAME.pattern}|name|(.* )?(full|your|contact) ?name"
    r"|(.* )?(e ?mail|address( line)?|street|(tele)?phone|mobile)( no| number| \d)?"
)
_SAVED_INDEX = re.compile(r"unnamed 0( \d+)?|(index )?level 0|index level \d+")
_CODE_NAMES = re.compile(r"(.* )?(code|zip|(zip|post|postal|pin)code|plz)")
_HASH = "[0-9a-f]{8}[0-9a-f-]{8,}"
_EMAIL = r"[^@\s]+@[^@\s]+\.[a-z]+"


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


def is_named_code(name: str) -> bool:
    """Its numbers stand for things, and measure nothing."""
    return bool(_CODE_NAMES.fullmatch(_phrase(name)))


def can_group(column: Column) -> bool:
    """Strangers share a surname, and the rows of joined tables an index."""
    return not (_is_saved_index(column) or _PART_OF_NAME.fullmatch(_phrase(column.name)))


def is_identifier(column: Column, values: pd.Series, rows: int, numbers: Floats | None) -> bool:
    """`values` are the distinct ones in `rows` filled cells; `numbers` those cells, if numeric."""
    name, distinct = column.name, len(values)
    many = distinct > MANY_LEVELS or (distinct >= 10 and rows <= 10 * distinct)
    if numbers is None and matches(values, _EMAIL, ignore_case=True).mean() > 0.5:
        return True
    if is_named_id(name):
        return many or distinct == rows or (names_a_subject(name) and distinct >= 4)
    # Small numbers are years at an address, or minutes on the phone.
    if _PERSONAL.fullmatch(_phrase(name)) and many and (numbers is None or numbers.max() > 10**6):
        return True
    if numbers is not None and (numbers % 1 != 0).any():
        return False
    if names_a_subject(name):
        person = "name" in _words(name) and bool(_PEOPLE & set(_words(name)))
        return many or person or (distinct >= 6 and bool(values.str.contains("[0-9]").all()))
    if _phrase(name) and _COUNTERS.fullmatch(_phrase(name)) and distinct > 0.9 * rows:
        return True
    if numbers is not None:
        issued = many and _is_issued(name, numbers)
        return issued or _is_saved_index(column) or _is_serial(numbers, distinct, column.position)
    if distinct < 10:
        return False
    one_prefix = rows <= 20 * distinct and _one_prefix(values)
    return one_prefix or bool(matches(values, _HASH, ignore_case=True).all())


def _is_saved_index(column: Column) -> bool:
    return column.corner or bool(_SAVED_INDEX.fullmatch(_phrase(column.name)))


def _is_issued(name: str, numbers: Floats) -> bool:
    """`Policy number`, but not `Atomic number` or `Reynolds number`."""
    return bool(_NUMBER_WORDS & set(_words(name)[-1:])) and _of_one_length(numbers, 4)


def _is_serial(numbers: Floats, distinct: int, position: int) -> bool:
    """Whole numbers that count the rows, only ever rise or fall, or are long and of one length."""
    if distinct < max(10, 0.98 * len(numbers)):
        return False
    steps = np.diff(numbers)
    dense = np.ptp(numbers) < 1.1 * distinct
    in_order = max((steps > 0).mean(), (steps < 0).mean()) > 0.95 and distinct >= 20
    # A later column that rises in long steps is a measurement by which the table was sorted.
    counting = position == 1 or np.median(np.abs(steps)) <= 5
    return bool(dense or (in_order and counting) or _of_one_length(numbers, 8))


def _of_one_length(numbers: Floats, digits: int) -> bool:
    """Whether all have the same number of digits, and at least so many."""
    least, most = numbers.min(), numbers.max()
    return bool(least >= 10 ** (digits - 1) and len(f"{least:.0f}") == len(f"{most:.0f}"))


def _one_prefix(values: pd.Series) -> bool:
    """P001, P002 and so on. A few codes with no padding, such as G1 to G12, are levels."""
    prefixes = values.str.replace("[0-9]+$", "", regex=True)
    numbered = len(values) > MANY_LEVELS or values.str.len().nunique() == 1
    return numbered and prefixes.nunique() == 1 and 0 < len(prefixes.iloc[0]) <= 12


def _words(name: str) -> list[str]:
    words = name_words(name)
    joined = _JOINED.fullmatch(words[0]) if len(words) == 1 else None
    return [part for part in joined.groups() if part] if joined else words


def _phrase(name: str) -> str:
    return " ".join(_words(name))
