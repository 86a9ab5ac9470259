"""Finds the target column and turns it into classes."""

import re
from collections.abc import Sequence

import numpy as np
import pandas as pd

from vaultgen.arrays import Array, Bools, Ints
from vaultgen.data.audit import MIN_LABEL_ROWS, ColumnReport, Role
from vaultgen.data.table.categories import Categories, read_categories
from vaultgen.data.table.gaps import GAPS, gap_markers, gap_values, without_rare
from vaultgen.data.table.limits import MAX_CLASSES, MIN_ROWS
from vaultgen.data.table.numbers import read_numbers
from vaultgen.data.table.raw import Column, find_column, list_names, match_key
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings

USUAL_TARGETS = ("target", "label", "class")
_MANY = 20


def find_target(names: Sequence[str], target: str | None) -> int:
    """The index of the target column. With no `target`, one with a usual name is taken."""
    if target is None:
        usual = [name for name in names if match_key(name) in USUAL_TARGETS]
        if len(usual) != 1:
            raise InputError(
                f"say which column to predict, with `--target`. "
                f"The columns are {list_names(names)}."
            )
        return names.index(usual[0])
    index = find_column(names, target, "target")
    if not target.isdecimal() and f"{names[index]} (2)" in names:
        raise InputError(
            f"two columns are named `{names[index]}`. Rename one, or give the target's position, "
            f"as in `--target {index + 1}`."
        )
    return index


def read_target(column: Column, settings: DataSettings) -> tuple[Categories, ColumnReport]:
    """The class of each row, and the report on the target column."""
    declared = column.nominal or column.name in settings.categorical
    words = read_categories(column, settings.missing, declared)
    markers, how = gap_markers(column, gap_values(column, settings.missing)), []
    listed = [text for text, _ in markers if text and text.lower() not in GAPS]
    if listed and isinstance(settings.missing, tuple):
        if len(words.names) < 2 or any(re.fullmatch(r"0([.,]0+)?", text) for text in listed):
            raise InputError(
                f"a list in `missing` applies to every column, so it would erase the class "
                f"`{listed[0]}` of the target `{column.name}`. Name the columns that it is meant "
                f'for, as in `missing = {{ glucose = ["{listed[0]}"] }}`.'
            )
        how.append("`missing` makes gaps of some labels, unless it is set by column")
    _check_classes(column.name, words, declared)
    how += ["spellings such as Yes and yes, or 1 and 1.0, are one class"] * words.merged
    counts = len(words.names), int((words.codes < 0).sum())
    return words, ColumnReport(
        column.name, Role.TARGET, *counts, without_rare(markers), reading="; ".join(how)
    )


def rare_rows(name: str, labels: Categories) -> Bools:
    """Which rows have a label too rare to be learned and scored. All rows must have a label.

    Raises InputError if too little would be left without them.
    """
    counts = np.bincount(labels.codes)
    kept = counts >= MIN_LABEL_ROWS
    if kept.sum() < 2 or counts[kept].sum() < max(MIN_ROWS, counts.sum() / 2):
        rare = [labels.names[at] for at in np.flatnonzero(~kept)]
        raise InputError(
            f"a class needs {MIN_LABEL_ROWS} rows to be both learned and scored, and without "
            f"{list_names(rare)} too little of the target `{name}` is left. Add rows, or merge "
            "classes."
        )
    return ~kept[labels.codes]


def check_class_count(name: str, labels: Sequence[str]) -> None:
    """Refuses too many classes. Given the first rows' labels, it refuses a large file early."""
    if len(labels) <= MAX_CLASSES:
        return
    if read_numbers(pd.Series(labels, dtype="str")).readable.mean() > 0.9:
        raise InputError(_continuous(name, f"more than {MAX_CLASSES}"))
    raise InputError(
        f"the target `{name}` has more than {MAX_CLASSES} classes, which is the limit. "
        "Merge the rare ones, or choose another column with `--target`."
    )


def _check_classes(name: str, words: Categories, declared: bool) -> None:
    """Refuses a target that nothing can be learned about. `declared`: it is set as categorical."""
    counts = np.bincount(words.codes[words.codes >= 0])
    rows, classes = counts.sum(), len(counts)
    check_class_count(name, words.names)
    if classes < 2:
        has = f"only one class, `{words.names[0]}`" if classes else "no labels"
        raise InputError(
            f"the target `{name}` has {has}. A classifier needs rows of two or more classes: add "
            "some, or choose another column with `--target`."
        )
    if rows < MIN_ROWS:
        raise InputError(
            f"it has only {rows} rows with a label. Training, cross-validating and testing need "
            f"at least {MIN_ROWS}."
        )
    numbers = read_numbers(pd.Series(words.names, dtype="str"))
    scattered = classes > rows / 2
    if numbers.readable.mean() > 0.9 and not declared:
        fractions = (np.fmin(numbers.point, numbers.comma) % 1 > 0).any()
        if scattered or (classes > _MANY and (fractions or (counts == 1).sum() > 2)):
            raise InputError(
                _continuous(name, str(classes))
                + f' If they are classes, set `categorical = ["{name}"]` under [data].'
            )
    if scattered:
        raise InputError(
            f"the target `{name}` has {classes} different values in {rows} rows, too few rows a "
            "class to learn from. Choose another column with `--target`, or add rows."
        )


def as_labels(names: Sequence[str], codes: Ints) -> tuple[Array, Ints]:
    """The labels that occur, as NumPy sorts them, and each row's position among them."""
    present, codes = np.unique(codes, return_inverse=True)
    labels = np.array([names[code] for code in present])
    whole = all(re.fullmatch("0|-?[1-9][0-9]{0,17}", name) for name in labels)
    labels, positions = np.unique(labels.astype(int) if whole else labels, return_inverse=True)
    return labels, positions[codes]


def _continuous(name: str, count: str) -> str:
    return (
        f"the target `{name}` is continuous: it holds {count} different numbers. vaultgen predicts "
        f"classes, at most {MAX_CLASSES}. Cut the numbers into bands, or choose another column "
        "with `--target`."
    )
