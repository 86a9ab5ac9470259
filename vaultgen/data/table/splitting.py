"""Chooses the split that a table's groups and order call for, and checks that it can be used."""

import math
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.data.dataset import Fold
from vaultgen.data.schema import ColumnRule
from vaultgen.data.split import (
    Split,
    grouped_split,
    learnable,
    ordered_split,
    shuffled_folds,
    stratified_folds,
    stratified_split,
    usual_repeats,
)
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings

TABLE_FOLDS = 5


@dataclass(frozen=True, eq=False)
class Groups:
    """The rows that stay together in every split: by a column's values, or as copies."""

    name: str  # Of the column. Empty for copies.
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
    y: Ints,
    groups: Groups | None,
    order: Order | None,
    settings: DataSettings,
    seed: int,
    columns: int,
) -> Split:
    """Splits by time, by group or by class. With a test file, all rows are for training."""
    if settings.folds is None:
        with suppress(InputError):  # A very small table may still have room for three.
            return choose_split(
                y, groups, order, replace(settings, folds=TABLE_FOLDS), seed, columns
            )
    share, folds = 0 if settings.test_source else settings.test_size, settings.fold_count
    rounds = settings.repeats or usual_repeats(math.ceil(len(y) * (1 - share)), columns)
    if order:
        codes = groups.codes if groups else np.arange(len(y))
        split = ordered_split(y, order.times, codes, share, folds, rounds)
        split = split._replace(test=split.test[np.isin(y[split.test], y[split.train])])
    elif groups:
        split = grouped_split(y, groups.codes, share, folds, seed, rounds)
    else:
        train, test = stratified_split(y, share, seed)
        first = stratified_folds(y[train], folds)
        split = Split(train, test, first, shuffled_folds(y[train], folds, rounds - 1, seed))

    def usable(sides: tuple[Fold, ...]) -> bool:
        fit = (len(fold.held) and learnable(y[split.train][fold.train]) for fold in sides)
        return len(sides) > 1 and all(fit)

    most_kept = len(split.train) + len(split.test) >= len(y) / 2
    if not (most_kept and (len(split.test) or not share) and usable(split.folds)):
        raise InputError(_impossible(groups, order, folds, bool(share)))
    return split._replace(repeats=tuple(filter(usable, split.repeats)))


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
    if not groups.name:
        return (
            f"copies of a row stay together, and the {groups.count} different rows cannot give "
            f"{need}. Add rows that are no copies, or lower `data.folds`."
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
