"""Reads a file of true labels beside the scores or labels that other programs predicted."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.data.answers import AnswerFile
from vaultgen.data.table.categories import match_categories, read_categories
from vaultgen.data.table.files import errors_naming, read_raw_table
from vaultgen.data.table.labels import as_labels, check_class_count, find_target, read_target
from vaultgen.data.table.numbers import column_numbers, number_rule
from vaultgen.data.table.raw import Column, RawTable, list_names, match_key
from vaultgen.errors import InputError
from vaultgen.settings import DataSettings


def read_answer_table(
    path: Path, settings: DataSettings, scores: Sequence[str], predictions: Sequence[str]
) -> AnswerFile:
    """If no column is named, those called `score` and `prediction` are taken."""
    with errors_naming(path):
        table = read_raw_table(path, settings)
        target = table.columns[find_target(table.names, settings.target or table.target)]
        categories, _ = read_target(target, settings)
        labelled = categories.codes >= 0
        table = table.without(~labelled)
        spelled, truth = as_labels(categories.names, categories.codes[labelled])
        labels = [str(label) for label in spelled.tolist()]
        if (np.bincount(truth) > 1).sum() < 2:
            raise InputError(f"`{target.name}` needs two classes with two rows each. Add rows.")

        if not (scores or predictions):
            scores, predictions = (
                [name for name in table.names if match_key(name) == usual]
                for usual in ("score", "prediction")
            )
        scored = [table.find(name, "score") for name in scores]
        answered = [table.find(name, "prediction") for name in predictions]
        if not (scored or answered):
            raise InputError(
                "say which column holds the answers, with `score` or `prediction`. "
                f"The columns are {list_names(table.names)}."
            )
        if any(column.name == target.name for column in (*scored, *answered)):
            raise InputError(f"`{target.name}` is the target, so it cannot hold the answers too.")
        numbers = {column.name: _numbers(table, column) for column in scored}
        predicted = {column.name: _classes(table, column, labels) for column in answered}
    return AnswerFile(target.name, tuple(labels), truth, numbers, predicted, int((~labelled).sum()))


def _numbers(table: RawTable, column: Column) -> Floats:
    parsed = column_numbers(column)
    values = parsed.with_mark(number_rule(parsed, column, table, None).decimal)
    if (unread := ~np.isfinite(values)).any():
        raise InputError(
            f"`{column.name}` must hold a number in every row, but {table.cite(column, unread)}. "
            "A column of labels goes under `prediction`."
        )
    return np.asarray(values[column.codes], dtype=float)


def _classes(table: RawTable, column: Column, labels: list[str]) -> Ints:
    """Each row's position in `labels`, to which it adds those that no row really has."""
    given = read_categories(column, None)
    if (gaps := given.codes < 0).any():
        raise InputError(f"`{column.name}` has no answer in row {table.numbers[gaps][0]}.")
    positions = match_categories(given.names, labels)
    if (positions[given.codes] < 0).mean() > 0.5:
        raise InputError(
            f"most answers in `{column.name}` are not classes of the target, which are "
            f"{list_names(labels)}. A column of probabilities goes under `score`."
        )
    for at in np.flatnonzero(positions < 0):
        positions[at] = len(labels)
        labels.append(given.names[at])
    check_class_count(column.name, labels)
    return np.asarray(positions[given.codes])
