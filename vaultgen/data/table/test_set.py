"""Reads the test set from the file that `test_source` names."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.data.audit import NO_LABEL
from vaultgen.data.checks.notices import counted, quoted
from vaultgen.data.dataset import Feature, Subset
from vaultgen.data.schema import ColumnRule, Schema
from vaultgen.data.source import Source
from vaultgen.data.table.categories import clean_texts
from vaultgen.data.table.cells import parse_column
from vaultgen.data.table.files import read_raw_table
from vaultgen.data.table.groups import groups_in_test_file
from vaultgen.data.table.new_rows import apply_schema, by_training_name
from vaultgen.data.table.raw import RawTable, list_names
from vaultgen.data.table.splitting import Groups, Order
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings


def with_test_file(
    source: Source, path: Path, settings: DataSettings, groups: Groups | None, order: Order | None
) -> Source:
    """The source, with this file as its test set and any differences noted in its audit."""
    data, audit, schema, name = source.data, source.audit, source.schema, source.about.test_file
    assert audit and schema and name
    table, y, found = _labelled(_open(path, schema, settings), name, schema, data.classes)
    rows, columns = apply_schema(schema, table), by_training_name(schema, table)
    found += [f"{name}: {sentence}" for sentence in rows.warnings(quoting=False)]
    if absent := [each for each in schema.names if each not in columns]:
        found.append(f"{name} lacks {quoted(absent)}, which no model needs.")
    if extra := [each for each in columns if each not in schema.names]:
        found.append(f"Only {name} has {quoted(extra)}, which no model sees.")
    if order and order.rule and order.name in columns:
        rule = replace(order.rule, features=(Feature(order.name),))
        times = apply_schema(replace(schema, rules=(rule,), summaries=()), table).X
        if early := int((times <= order.times.max()).sum()):
            found.append(
                f"In {counted(early, 'row')} of {name}, “{order.name}” is no later than in the "
                "training file. So the test scores are not those of the future."
            )
    codes = groups_in_test_file(groups, columns, len(y), schema.missing) if groups else None
    data = replace(data, test=Subset(rows.X, y, table.numbers, codes), features=rows.features)
    skipped = (replace(each, reason=f"{each.reason} in {name}") for each in table.skipped)
    problems = tuple(f"{name}: {sentence}" for sentence in rows.problems)
    audit = replace(
        audit, skipped=(*audit.skipped, *skipped), warnings=(*problems, *found), problems=problems
    )
    return Source(data, source.about, audit, schema)


def _open(path: Path, schema: Schema, settings: DataSettings) -> RawTable:
    settings = replace(settings, target=schema.target)
    try:
        return read_raw_table(path, settings)
    except InputError as error:
        if settings.sheet is not None:  # It may be a sheet of the training file alone.
            return _open(path, schema, replace(settings, sheet=None))
        if str(error).startswith("`target` names"):
            error.args = (f"{error} A test file needs the labels; `vaultgen predict` does not.",)
        raise


def _labelled(
    table: RawTable, name: str, schema: Schema, classes: tuple[str, ...]
) -> tuple[RawTable, Ints, list[str]]:
    """The rows whose class the models know, those classes, and findings about the other rows."""
    column = replace(table.find(schema.target), name=schema.target)
    rule = ColumnRule(column.name, "category", classes)
    # Some published test files end every label with a full stop.
    undotted = column.values.str.removesuffix(".")
    labels = replace(column, values=column.values.where(column.values.isin(classes), undotted))
    cells = parse_column(labels, rule, schema.missing)
    blank, known, new = np.isnan(cells.values), cells.values < len(classes), cells.unseen
    if blank.all():
        raise InputError(f"`{schema.target}` has no labels. For such rows, use `vaultgen predict`.")
    if (~known[~blank]).mean() >= 0.5:
        raise InputError(
            f"`{schema.target}` holds {list_names(new[:5])}, but the training file's classes are "
            f"{list_names(classes)}. Write the labels alike in both files."
        )
    found = []
    if respelled := sorted(set(clean_texts(column.take(known))) - set(classes)):
        found.append(
            f"In {name}, {counted(len(respelled), 'label')} took the training file's spelling."
        )
    if new:
        found.append(
            f"{name} has {counted(len(new), 'label')} of its own, which no model can give as an "
            f"answer. So the test scores leave out {counted((~known & ~blank).sum(), 'row')}."
        )
    table = table.without(blank, NO_LABEL)
    table = table.without(~known[~blank], "of a class that the training file lacks")
    return table, cells.values[known].astype(int), found
