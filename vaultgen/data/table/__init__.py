"""Reads a user's table into a `Dataset`.

The file becomes columns of text (`files.py`). Each column gets a role and a rule (`roles.py`), by
which its cells are parsed (`cells.py`). Then the rows are split, the features selected and the
result checked.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from vaultgen.data.audit import (
    AFTER_CUT,
    NEW_CLASS,
    NO_LABEL,
    NO_TIME,
    RARE_LABEL,
    Audit,
    Role,
    Skipped,
)
from vaultgen.data.checks import run_checks
from vaultgen.data.dataset import Dataset, Subset
from vaultgen.data.names import named
from vaultgen.data.schema import Schema
from vaultgen.data.source import About, Source
from vaultgen.data.table.cells import feature_matrix
from vaultgen.data.table.column_settings import resolve_columns
from vaultgen.data.table.copies import find_copies
from vaultgen.data.table.features import select_features
from vaultgen.data.table.files import errors_naming, read_raw_table
from vaultgen.data.table.groups import find_groups
from vaultgen.data.table.labels import as_labels, rare_rows, read_target
from vaultgen.data.table.raw import RawTable
from vaultgen.data.table.roles import ColumnReader, ColumnReading
from vaultgen.data.table.splitting import Groups, Order, choose_split
from vaultgen.data.table.test_set import with_test_file
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings, file_names


def read_table(path: Path, settings: DataSettings, seed: int, test: Path | None = None) -> Source:
    """Reads, splits and checks a table. `test` is the file that `test_source` names."""
    with errors_naming(path):
        table = read_raw_table(path, settings)
    return source_of_table(table, path, settings, seed, test)


def source_of_table(
    table: RawTable, path: Path, settings: DataSettings, seed: int, test: Path | None = None
) -> Source:
    """The same for the cells that have been taken from `path`."""
    with errors_naming(path):
        source, groups, order = _read(table, path, settings, seed)
    if test:
        source = replace(source, about=replace(source.about, test_file=file_names(path, test)[1]))
        with errors_naming(test):
            source = with_test_file(source, test, settings, groups, order)
    return run_checks(replace(source, data=named(source.data, settings.names)))


def _read(
    table: RawTable, path: Path, given: DataSettings, seed: int
) -> tuple[Source, Groups | None, Order | None]:
    target, settings = resolve_columns(table, given)
    target_values, report = read_target(table.find(target), settings)
    table, order = _with_order(table.without(target_values.codes < 0, NO_LABEL), settings)
    if order:  # Rows with no time have gone, and may have taken a class with them.
        target_values, _ = read_target(table.find(target), settings)
    codes = target_values.codes[target_values.codes >= 0]
    rare = rare_rows(target, target_values._replace(codes=codes))
    table, codes = table.without(rare, RARE_LABEL), codes[~rare]
    order = order and replace(order, times=order.times[~rare])
    labels, y = as_labels(target_values.names, codes)
    report = replace(report, distinct=len(labels))

    readings = {
        column.name: ColumnReading(replace(report, chosen=given.target is not None))
        if column.name == target
        else ColumnReader(column, table, settings).read()
        for column in table.columns
    }
    groups = find_groups(table, [each.report for each in readings.values()], settings)
    if groups and not groups.chosen:
        readings[groups.name] = readings[groups.name].left_out(Role.GROUP)
    offered = [each.values for each in readings.values() if each.rule and each.values is not None]
    copies = None if groups else find_copies(offered, y, seed)
    together = groups if copies is None else Groups("", copies, chosen=False)
    split = choose_split(y, together, order, settings, seed, len(offered))
    columns = select_features(list(readings.values()), y, split.train, groups)
    used = [(each.rule, each.values) for each in columns if each.rule and each.values is not None]
    placed = np.concatenate([split.train, split.test])
    labels, classes = as_labels(target_values.names, codes[placed])
    train, test = (
        Subset(
            feature_matrix(used, rows),
            part,
            table.numbers[rows],
            together.codes[rows] if together else None,
        )
        for rows, part in zip(split[:2], np.split(classes, [len(split.train)]), strict=True)
    )
    features = tuple(feature for rule, _ in used for feature in rule.features)
    data = Dataset(train, test, split.folds, features, labels, seed, "table", ordered=bool(order))
    data = replace(data, repeats=split.repeats)

    known = np.isin(y, y[split.train])  # A split in time has no place for some rows.
    skipped = (
        *table.skipped,
        *Skipped.of(AFTER_CUT, table.numbers[np.setdiff1d(np.flatnonzero(known), placed)]),
        *Skipped.of(NEW_CLASS, table.numbers[~known]),
    )
    reports = tuple(each.report for each in columns)
    audit = Audit(table.form, reports, skipped, group=groups.name if groups else None)
    if copies is not None:
        audit = replace(audit, copies=len(copies) - len(set(copies.tolist())))
    rules = tuple(rule for rule, _ in used)
    schema = Schema(
        rules, tuple(readings), target, settings.missing, table.separator, settings.day_first
    ).with_summaries(train.X)
    about = About(path.name, target, "stratified")
    if by := order or groups:
        about = replace(about, split="ordered" if order else "grouped", split_column=by.name)
    return Source(data, about, audit, schema), groups, order


def _with_order(table: RawTable, settings: DataSettings) -> tuple[RawTable, Order | None]:
    """The table without the rows that have no time, and their order, if `order_by` is set."""
    if (name := settings.order_by) is None:
        return table, None
    reading = ColumnReader(table.find(name), table, settings).as_quantity("order_by")
    assert reading.values is not None
    untimed = np.isnan(reading.values)
    if untimed.mean() > 0.5:
        raise InputError(
            f"`order_by` names `{name}`, but most rows have no number or date there. "
            "Fill it in, or name another column."
        )
    return table.without(untimed, NO_TIME), Order(name, reading.values[~untimed], reading.rule)
