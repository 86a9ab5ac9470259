"""Chooses the split that a table's groups and order call for, and checks that it can be used."""

from dataclasses import dataclass

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.data.schema import ColumnRule
from vaultgen.data.split import (
    Split,
    grouped_split,
    learnable,
    ordered_split,
    stratified_folds,
    stratified_split,
)
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings


@dataclass(frozen=True, eq=False)
class Groups:
    """The column whose values keep rows together in every split."""

    name: str
    codes: Ints  # From 0. A row with no value is a group of its own.
    chosen: bool  # The settings name it.
    values: tuple[str, ...] = ()  # The text of each code. Rows with no value have later codes.

    @property
    def count(self) -> int:
        return int(self.codes.max()) + 1


@dataclass(frozen=True, eq=False)
class Order:
    """The column that orders the rows in time."""

    name: str
    times: Floats
    rule: ColumnRule | None = None


def choose_split(
    y: Ints, groups: Groups | None, order: Order | None, settings: DataSettings, seed: int
) -> Split:
    """Splits by time, by group or by class. With a test file, all rows are for training."""
    share = 0 if settings.test_source else settings.test_size
    if order:
        codes = groups.codes if groups else np.arange(len(y))
        split = ordered_split(y, order.times, codes, share, settings.folds)
        split = split._replace(test=split.test[np.isin(y[split.test], y[split.train])])
    elif groups:
        split = grouped_split(y, groups.codes, share, settings.folds, seed)
    else:
        train, test = stratified_split(y, share, seed)
        split = Split(train, test, stratified_folds(y[train], settings.folds))
    usable = (len(f.held) and learnable(y[split.train][f.train]) for f in split.folds)
    most_kept = len(split.train) + len(split.test) >= len(y) / 2
    if not (most_kept and (len(split.test) or not share) and len(split.folds) > 1 and all(usable)):
        raise InputError(_impossible(groups, order, settings.folds, bool(share)))
    return split


def _impossible(groups: Groups | None, order: Order | None, folds: int, tests: bool) -> str:
    """The message that says why no usable split exists."""
    need = "a test set and " * tests + "folds that each train on two or more classes"
    if groups is None and order is None:
        lower = ", or lower `data.test_size`" * tests
        return f"there are too few rows for {need}. Add rows{lower}."
    if groups is None:
        assert order
        return (
            f"in the order of `{order.name}`, the rows cannot give {need}: it has too few "
            "different values, or the classes follow one another. Remove `order_by`, or add rows."
        )
    undo = (
        "remove `group`"
        if groups.chosen
        else f'say that it is no group, with `drop = ["{groups.name}"]` under [data]'
    )
    if order:
        return (
            f"no split keeps each `{groups.name}` on one side and also trains on earlier "
            f"`{order.name}` only: too few groups begin late enough to give {need}. "
            f"Remove `order_by`, or {undo}."
        )
    return (
        f"rows with the same `{groups.name}` stay together, and its {groups.count} groups cannot "
        f"give {need}. That takes at least {folds + tests} groups, with the classes spread over "
        f"them. Add groups, lower `data.folds`, or {undo}."
    )
