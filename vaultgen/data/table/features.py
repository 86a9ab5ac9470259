"""Decides which columns give features, judging each on the training rows alone."""

from dataclasses import replace

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.data.audit import FEW_VALUES, Doubt, Role
from vaultgen.data.checks.leaks import is_one_to_one
from vaultgen.data.dataset import Feature
from vaultgen.data.table.dates import date_parts
from vaultgen.data.table.raw import unique_name
from vaultgen.data.table.roles import ColumnReading
from vaultgen.data.table.splitting import Groups
from vaultgen.errors import InputError


def select_features(
    readings: list[ColumnReading], y: Ints, train: Ints, groups: Groups | None
) -> list[ColumnReading]:
    """Leaves out the columns with nothing to learn from, and names the features of the others."""
    taken = {reading.report.name for reading in readings}
    columns = [_select(reading, y, train, groups, taken) for reading in readings]
    if not any(each.rule for each in columns):
        others = [each.report for each in columns if each.report.role is not Role.TARGET]
        roles = ", ".join(f"`{each.name}` ({each.role})" for each in others[:20])
        raise InputError(
            f"no column is left to learn from: {roles or 'only the target'}. "
            "Add one, or name one in `numeric`, `categorical` or `text` under [data]."
        )
    return columns


def _select(
    reading: ColumnReading, y: Ints, train: Ints, groups: Groups | None, taken: set[str]
) -> ColumnReading:
    report, rule, values = reading
    if rule is None or values is None:
        return reading
    if not _varies(values[train]):
        return reading.left_out(Role.CONSTANT)
    if np.count_nonzero(~np.isnan(values[train])) < FEW_VALUES:
        return reading.left_out(Role.SPARSE)
    if not report.chosen and is_one_to_one(values[train], y[train]):
        return reading.left_out(Role.LEAK)
    # A patient's name beside the patient's number.
    if not report.chosen and groups and rule.categories and is_one_to_one(values, groups.codes):
        return reading.left_out(Role.ID, "it restates the group")
    names: tuple[str, ...] = (rule.name,)
    if rule.kind == "date":
        parts = tuple(part for part, each in date_parts(values[train]).items() if _varies(each))
        rule = replace(rule, parts=parts)
        names = tuple(unique_name(f"{rule.name} ({part})", taken) for part in parts)
    text = rule.kind == "text"
    private = text or report.doubt is Doubt.GROUP
    made = tuple(Feature(name, rule.categories, private, text) for name in names)
    return ColumnReading(replace(report, features=names), replace(rule, features=made), values)


def _varies(values: Floats) -> bool:
    return bool(np.fmin.reduce(values) < np.fmax.reduce(values))
