"""Reads a user's table: file, then columns of text, then roles, then split."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from vaultgen.data.audit import AFTER_CUT, NEW_CLASS, NO_LABEL, NO_TIME, Audit, Role, Skipped
from vaultgen.data.dataset import Dataset, Subset
from vaultgen.data.divide import Groups, Order, divide
from vaultgen.data.judging import judged
from vaultgen.data.names import named
from vaultgen.data.schema import Schema
from vaultgen.data.source import About, Source
from vaultgen.data.table.cells import matrix
from vaultgen.data.table.features import vetted
from vaultgen.data.table.files import naming, read_grid
from vaultgen.data.table.given import with_test_file
from vaultgen.data.table.grid import Grid
from vaultgen.data.table.groups import find_groups
from vaultgen.data.table.labels import as_labels, read_target
from vaultgen.data.table.plan import resolved
from vaultgen.data.table.roles import ColumnReader, ColumnReading
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings, file_names


def read_table(path: Path, settings: DataSettings, seed: int, test: Path | None = None) -> Source:
    """`test` is the file that `test_source` names."""
    with naming(path):
        source, groups, order = _read(path, settings, seed)
    if test:
        source = replace(source, about=replace(source.about, test_file=file_names(path, test)[1]))
        with naming(test):
            source = with_test_file(source, test, settings, groups, order)
    return judged(replace(source, data=named(source.data, settings.names)))


def _read(path: Path, given: DataSettings, seed: int) -> tuple[Source, Groups | None, Order | None]:
    grid = read_grid(path, given)
    target, settings = resolved(grid, given)
    words, report = read_target(grid.find(target), settings)
    grid, order = _timed(grid.without(words.codes < 0, NO_LABEL), settings)
    if order:  # Rows with no time have gone, and may have taken a class with them.
        words, _ = read_target(grid.find(target), settings)
    codes = words.codes[words.codes >= 0]
    _, y = as_labels(words.names, codes)

    readings = {
        column.name: ColumnReading(replace(report, chosen=given.target is not None))
        if column.name == target
        else ColumnReader(column, grid, settings).read()
        for column in grid.columns
    }
    groups = find_groups(grid, [each.report for each in readings.values()], settings)
    if groups and not groups.chosen:
        readings[groups.name] = readings[groups.name].left_out(Role.GROUP)
    split = divide(y, groups, order, settings, seed)
    columns = vetted(list(readings.values()), y, split.train, groups)
    used = [(each.rule, each.values) for each in columns if each.rule and each.values is not None]
    placed = np.concatenate([split.train, split.test])
    labels, classes = as_labels(words.names, codes[placed])
    train, test = (
        Subset(matrix(used, rows), part, grid.numbers[rows], groups.codes[rows] if groups else None)
        for rows, part in zip(split[:2], np.split(classes, [len(split.train)]), strict=True)
    )
    features = tuple(feature for rule, _ in used for feature in rule.features)
    data = Dataset(train, test, split.folds, features, labels, seed, "table", ordered=bool(order))

    known = np.isin(y, y[split.train])  # A split in time has no place for some rows.
    skipped = (
        *grid.skipped,
        *Skipped.of(AFTER_CUT, grid.numbers[np.setdiff1d(np.flatnonzero(known), placed)]),
        *Skipped.of(NEW_CLASS, grid.numbers[~known]),
    )
    reports = tuple(each.report for each in columns)
    audit = Audit(grid.form, reports, skipped, group=groups.name if groups else None)
    rules = tuple(rule for rule, _ in used)
    schema = Schema(
        rules, tuple(readings), target, settings.missing, grid.separator, settings.day_first
    ).with_summaries(train.X)
    about = About(path.name, target, "stratified")
    if by := order or groups:
        about = replace(about, split="ordered" if order else "grouped", split_column=by.name)
    return Source(data, about, audit, schema), groups, order


def _timed(grid: Grid, settings: DataSettings) -> tuple[Grid, Order | None]:
    """The rows that have a place in the order, if there is one."""
    if (name := settings.order_by) is None:
        return grid, None
    reading = ColumnReader(grid.find(name), grid, settings).as_quantity("order_by")
    assert reading.values is not None
    untimed = np.isnan(reading.values)
    if untimed.mean() > 0.5:
        raise InputError(
            f"`order_by` names `{name}`, but most rows have no number or date there. "
            "Fill it in, or name another column."
        )
    return grid.without(untimed, NO_TIME), Order(name, reading.values[~untimed], reading.rule)
