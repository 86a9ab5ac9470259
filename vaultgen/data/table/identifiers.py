"""Tells columns that name a row or a person from columns that describe it."""

import re

import numpy as np
import pandas as pd

from vaultgen.arrays import Floats
from vaultgen.data.table.raw import Column, matches, name_words

_ID = "(?:id|uuid|guid|identifier|mrn|ssn|pid|uid)"
_NUMBER = "(?:no|nr|nbr|num|number|nummer|key|ref|code|#)"
_PERSON = (
    "(?:patient|participant|person|individual|respondent|donor|user|customer|client|member|student"
    "|employee|player|speaker)"
)
_ALONE = (
    f"(?:{_PERSON}|subject|subj|account|animal|mouse|household|device|case|sample|specimen|record)"
)
# The others name a subject only beside a word such as id: `child` may count children.
_SUBJECT = (
    f"(?:{_ALONE}|usubj|pat|cust|emp|nhs|context|family|child|infant|mother|applicant|candidate"
    "|borrower|driver|doctor|teacher|author|writer|owner|worker|volunteer|athlete|passenger|guest"
    "|visitor|subscriber|buyer|seller|rater|reviewer|rat|dog|cow|bird|kunden?|cliente|paciente)"
)
PART_OF_NAME = "(.* )?(first|last|given|family|middle|sur|fore|vor|nach) ?name"
_CONTACT = (
    "(.* )?(e ?mail|address( line)?|street|(tele)?phone|tel|fax|mobile|card|iban|passport)"
    r"( no| number| \d)?"
)

# Each is matched with the whole of a column's name, as lower-case words.
SUBJECT_ID = rf"{_ID}( {_NUMBER})?|(.* )?{_SUBJECT} ?{_ID}( .*)?|{_ID} {_SUBJECT}"
SUBJECT = rf"{SUBJECT_ID}|{_ALONE}|(.* )?{_SUBJECT}( ?{_NUMBER})+"
PERSON_NAME = rf"(.* )?{_PERSON} ?name"
PERSONAL = rf"name|(.* )?(full|your|contact) ?name|{_CONTACT}"
ANY_ID = rf"{_ID} .*|.* {_ID}|rowid"
_ROW = f"(row|line|serial|s|sr|sl) ?({_NUMBER}|names?)"
COUNTER = f"{_ROW}|row|serial|(.* )?(no|nr|#)|num|number|index|idx|key"
CODE = "(.* )?(code|zip|(zip|post|postal|pin)code|plz)"
NUMBERED = f".* {_NUMBER}"
_SAVED_INDEX = r"unnamed 0( \d+)?|(index )?level 0|index level \d+"
_EMAIL = r"[^@\s]+@[^@\s]+\.[A-Za-z]+"
_FEW, _MANY = 10, 30


def is_named(name: str, pattern: str) -> bool:
    """Whether the words of a column's name match one of the patterns above."""
    return bool(re.fullmatch(pattern, " ".join(name_words(name))))


def is_saved_index(column: Column) -> bool:
    """Whether the column is the index that pandas or R saves with a table."""
    return column.unnamed_first or is_named(column.name, _SAVED_INDEX)


def why_an_id(column: Column, values: pd.Series, rows: int, numbers: Floats | None) -> str:
    """The evidence that a column identifies rows or people, or "" if there is none.

    `values` are its distinct texts, and `numbers` the same as numbers if all are whole.
    """
    name = column.name
    if matches(values, _EMAIL).mean() > 0.5:
        return "it holds email addresses"
    # `card` with a few values is a type of card, and `address` with small numbers counts years.
    varied = len(values) >= _FEW and (numbers is None or numbers.max() > 10**6)
    if is_named(name, f"{PERSON_NAME}|{PART_OF_NAME}") or (varied and is_named(name, PERSONAL)):
        return "its name says that it is personal"
    numbered = len(values) >= 6 and matches(values, ".*[0-9].*").all()
    if (
        (is_named(name, SUBJECT_ID) and len(values) >= 4)
        or (is_named(name, SUBJECT) and (_many(len(values), rows) or numbered))
        or (is_named(name, f"{ANY_ID}|{COUNTER}") and len(values) > 0.9 * rows)
    ):
        return "its name says that it is an id"
    if numbers is not None and (is_saved_index(column) or _counts_rows(numbers, rows)):
        return "it counts the rows"
    return ""


def are_codes(name: str, values: pd.Series) -> bool:
    """Whether a column of whole numbers holds codes, such as postcodes, and not quantities."""
    return is_named(name, f"{ANY_ID}|{CODE}") or bool(matches(values, "0[0-9]{2,}").any())


def may_be_ids(name: str, numbers: Floats, rows: int) -> bool:
    """Whether whole numbers may be ids. `numbers` are distinct, in the order of the file."""
    in_order = abs(np.sign(np.diff(numbers)).sum()) == len(numbers) - 1
    all_differ = len(numbers) == rows and (in_order or numbers.min() >= 10**6)
    return _many(len(numbers), rows) and bool(all_differ or is_named(name, NUMBERED))


def may_identify(name: str, values: pd.Series, rows: int) -> bool:
    """Whether categories may identify rows or people.

    They may if they seldom repeat, are many codes or sentences, or hold a phone number or email
    address.
    """
    coded = is_named(name, ANY_ID) or matches(values, r"(?s).*[0-9].*|(\S+\s+){4}.*").mean() > 0.5
    contact = matches(values, rf"(?s).*(?:{_EMAIL}|(?:[0-9] ?){{9}}|\d{{3}}-\d{{3}}-\d{{4}}).*")
    return bool(len(values) > rows / 2 or (_many(len(values), rows) and coded) or contact.any())


def _many(distinct: int, rows: int) -> bool:
    return distinct > _MANY or (distinct >= _FEW and rows <= _FEW * distinct)


def _counts_rows(numbers: Floats, rows: int) -> bool:
    """Whether these distinct whole numbers, about one a row, mostly follow one another."""
    return len(numbers) >= max(10, 0.98 * rows) and np.mean(np.diff(np.sort(numbers)) == 1) >= 0.5
