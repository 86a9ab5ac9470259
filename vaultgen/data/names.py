"""The names by which notes and figures call the classes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from vaultgen.data.audit import MIN_LABEL_ROWS
from vaultgen.data.dataset import Dataset
from vaultgen.errors import InputError, did_you_mean

_KEY = "`data.names` in vaultgen.toml"


def named(data: Dataset, names: Mapping[str, str] | None) -> Dataset:
    """The data with the settings' names. Refuses one that would stand for two classes."""
    shown: dict[str, str] = {}
    for written, name in (names or {}).items():
        label = find_label(data, written)
        if label is None:
            raise InputError(
                f"{_KEY} has a name for {written!r}, which {no_class(written, data.spellings)}"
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
    return replace(data, names=shown) if shown else data


def no_class(written: str, known: Iterable[str]) -> str:
    """The end of the message about a setting that names something other than a class."""
    return (
        f"is not a class of the data. {did_you_mean(written, known)} "
        f"A label needs {MIN_LABEL_ROWS} rows to be one."
    )


def find_label(data: Dataset, written: str) -> str | None:
    """The label that a setting means, whatever its case, if that leaves no doubt."""
    if written in data.spellings:
        return written
    alike = [each for each in data.spellings if each.casefold() == written.strip().casefold()]
    return alike[0] if len(alike) == 1 else None
