"""Finds the groups of rows that a split must keep together, such as one patient's visits."""

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.data.audit import ColumnReport, Role
from vaultgen.data.schema import ColumnRule
from vaultgen.data.table import identifiers as ids
from vaultgen.data.table.categories import read_categories
from vaultgen.data.table.cells import parse_column
from vaultgen.data.table.raw import Column, RawTable
from vaultgen.data.table.splitting import Groups
from vaultgen.settings import DataSettings, Missing


def find_groups(
    table: RawTable, reports: list[ColumnReport], settings: DataSettings
) -> Groups | None:
    """The groups of the column that `group` names, or else of an id whose values repeat."""
    if (name := settings.group or _repeating_id(table, reports)) is None:
        return None
    values = read_categories(table.find(name), settings.missing)
    return Groups(
        name, _number_ungrouped(values.codes, len(values.names)), bool(settings.group), values.names
    )


def groups_in_test_file(
    groups: Groups, columns: dict[str, Column], rows: int, missing: Missing
) -> Ints:
    """Group codes for the rows of a test file. New groups get codes after the training file's."""
    if (column := columns.get(groups.name)) is None:
        return groups.count + np.arange(rows)
    cells = parse_column(column, ColumnRule(groups.name, "category", groups.values), missing)
    codes = np.nan_to_num(cells.values, nan=-1).astype(int)
    codes[codes >= len(groups.values)] += groups.count - len(groups.values)
    return _number_ungrouped(codes, groups.count + len(cells.unseen))


def _number_ungrouped(codes: Ints, first: int) -> Ints:
    """The codes, with a new one from `first` on in place of each -1."""
    return np.where(codes < 0, first + np.cumsum(codes < 0) - 1, codes)


def _repeating_id(table: RawTable, reports: list[ColumnReport]) -> str | None:
    """The id column whose values repeat. Of several: a subject's, then the coarsest."""
    candidates = []
    for column, report in zip(table.columns, reports, strict=True):
        # Unrelated people share a surname, and the rows of joined tables an index.
        shared = ids.is_saved_index(column) or ids.is_named(column.name, ids.PART_OF_NAME)
        rows = len(table.numbers) - report.gaps
        subject = ids.is_named(column.name, f"{ids.SUBJECT}|{ids.PERSON_NAME}")
        # Names and addresses may meet by chance, so they must repeat as a rule.
        least, most = (4, rows - 1) if subject else (10, (rows + 1) // 2)
        if report.role is Role.ID and not shared and least <= report.distinct <= most:
            candidates.append((not subject, report.distinct, column.name))
    return min(candidates, key=lambda each: each[:2])[-1] if candidates else None
