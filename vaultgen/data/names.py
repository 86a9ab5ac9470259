"""The names by which notes and figures call the classes."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import count

import numpy as np

from vaultgen.data.dataset import Dataset
from vaultgen.errors import InputError, did_you_mean

MIN_LABEL_ROWS = 5
_KEY = "`data.names` in vaultgen.toml"


def named(data: Dataset, names: Mapping[str, str] | None) -> Dataset:
    """The data with the names that the settings give, and a number for every other rare label."""
    shown = _given_names(data, names or {})
    taken = {word.casefold() for word in (*data.spellings, *shown.values())}
    numbered = (name for number in count(1) if (name := f"rare class {number}") not in taken)
    shown |= {label: next(numbered) for label in rare_labels(data) if label not in shown}
    return replace(data, names=shown) if shown else data


def rare_labels(data: Dataset) -> list[str]:
    """The labels that so few rows have that they could identify a row. No built-in set has any."""
    sizes = data.counts + np.bincount(data.test.y, minlength=len(data.labels))
    return [data.spellings[at] for at in np.flatnonzero(sizes < MIN_LABEL_ROWS)]


def _given_names(data: Dataset, names: Mapping[str, str]) -> dict[str, str]:
    """The settings' names by label. Refuses those that would make a word stand for two classes."""
    shown: dict[str, str] = {}
    for written, name in names.items():
        label = find_label(data, written)
        if label is None:
            raise InputError(
                f"{_KEY} has a name for {written!r}, which is not a label of the data. "
                f"{did_you_mean(written, data.spellings)}"
            )
        if label in shown:
            raise InputError(f"{_KEY} has two names for the label {label!r}. Keep one.")
        shown[label] = " ".join(name.split())
        if not shown[label]:
            raise InputError(f"{_KEY} has an empty name for {written!r}. Write one, or remove it.")
    for label, name in shown.items():
        for other in data.spellings:
            if other != label and name.casefold() == shown.get(other, "").casefold():
                raise InputError(
                    f"{_KEY} calls both {label!r} and {other!r} {name!r}. Give each class a name "
                    "of its own; to merge classes, give them one label in the file."
                )
            if other != label and name.casefold() == other.casefold():
                raise InputError(
                    f"{_KEY} calls {label!r} {name!r}, which is the label of another class. "
                    "Choose another name."
                )
    return shown


def find_label(data: Dataset, written: str) -> str | None:
    """The label that a setting means, whatever its case, if that leaves no doubt."""
    if written in data.spellings:
        return written
    alike = [each for each in data.spellings if each.casefold() == written.strip().casefold()]
    return alike[0] if len(alike) == 1 else None
