"""Takes the test set from a file of its own."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.data.audit import NO_LABEL
from vaultgen.data.dataset import Feature, Subset
from vaultgen.data.divide import Groups, Order
from vaultgen.data.judging.notices import counted, quoted
from vaultgen.data.schema import ColumnRule, Schema
from vaultgen.data.source import Source
from vaultgen.data.table.cells import read_cells
from vaultgen.data.table.files import read_grid
from vaultgen.data.table.further import by_training_name, read_further
from vaultgen.data.table.grid import Grid, listing
from vaultgen.data.table.groups import further_groups
from vaultgen.data.table.words import spellings
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings


def with_test_file(
    source: Source, path: Path, settings: DataSettings, groups: Groups | None, order: Order | None
) -> Source:
    data, audit, schema, name = source.data, source.audit, source.schema, source.about.test_file
    assert audit and schema and name
    grid, y, found = _labelled(_open(path, schema, settings), name, schema, data.classes)
    rows, columns = read_further(schema, grid), by_training_name(schema, grid)
    found += [f"{name}: {sentence}" for sentence in rows.warnings(quoting=False)]
    if absent := [each for each in schema.names if each not in columns]:
        found.append(f"{name} lacks {quoted(absent)}, which no model needs.")
    if extra := [each for each in columns if each not in schema.names]:
        found.append(f"Only {name} has {quoted(extra)}, which no model sees.")
    if order and order.rule and order.name in columns:
        rule = replace(order.rule, features=(Feature(order.name),))
        times = read_further(replace(schema, rules=(rule,), summaries=()), grid).X
        if early := int((times <= order.times.max()).sum()):
            found.append(
                f"In {counted(early, 'row')} of {name}, “{order.name}” is no later than in the "
                "training file. So the test scores are not those of the future."
            )
    codes = further_groups(groups, columns, len(y), schema.missing) if groups else None
    data = replace(data, test=Subset(rows.X, y, grid.numbers, codes), features=rows.features)
    skipped = (replace(each, reason=f"{each.reason} in {name}") for each in grid.skipped)
    problems = tuple(f"{name}: {sentence}" for sentence in rows.problems)
    audit = replace(
        audit, skipped=(*audit.skipped, *skipped), findings=(*problems, *found), problems=problems
    )
    return Source(data, source.about, audit, schema)


def _open(path: Path, schema: Schema, settings: DataSettings) -> Grid:
    settings = replace(settings, target=schema.target)
    try:
        return read_grid(path, settings)
    except InputError as error:
        if settings.sheet is not None:  # It may be a sheet of the training file alone.
            return _open(path, schema, replace(settings, sheet=None))
        if str(error).startswith("`target` names"):
            error.args = (f"{error} A test file needs the labels; `vaultgen predict` does not.",)
        raise


def _labelled(
    grid: Grid, name: str, schema: Schema, classes: tuple[str, ...]
) -> tuple[Grid, Ints, list[str]]:
    """The rows whose class the models know, those classes, and findings about the other rows."""
    column = replace(grid.find(schema.target), name=schema.target)
    rule = ColumnRule(column.name, "category", classes)
    # Some published test files end every label with a full stop.
    undotted = column.values.str.removesuffix(".")
    labels = replace(column, values=column.values.where(column.values.isin(classes), undotted))
    cells = read_cells(labels, rule, schema.missing)
    blank, known, new = np.isnan(cells.values), cells.values < len(classes), cells.unseen
    if blank.all():
        raise InputError(f"`{schema.target}` has no labels. For such rows, use `vaultgen predict`.")
    if (~known[~blank]).mean() >= 0.5:
        raise InputError(
            f"`{schema.target}` holds {listing(new[:5])}, but the training file's classes are "
            f"{listing(classes)}. Write the labels alike in both files."
        )
    found = []
    if respelled := sorted(set(spellings(column.take(known))) - set(classes)):
        found.append(
            f"In {name}, {counted(len(respelled), 'label')} took the training file's spelling."
        )
    if new:
        found.append(
            f"{name} has {counted(len(new), 'label')} of its own, which no model can give as an "
            f"answer. So the test scores leave out {counted((~known & ~blank).sum(), 'row')}."
        )
    grid = grid.without(blank, NO_LABEL)
    grid = grid.without(~known[~blank], "of a class that the training file lacks")
    return grid, cells.values[known].astype(int), found
