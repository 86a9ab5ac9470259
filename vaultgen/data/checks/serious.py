"""Words the serious results of the checks. They are published, so they quote only labels."""

from collections.abc import Iterator, Sequence

import numpy as np

from vaultgen.data.audit import WINDOWS_ENCODING, Audit, ColumnReport, Role
from vaultgen.data.checks.notices import counted
from vaultgen.data.dataset import Dataset

_SERIOUS_TWINS = 0.05
_SERIOUS_GAPS = 0.5
_MOST_ODD = 5


def serious_warnings(audit: Audit, data: Dataset, test_file: str | None) -> Iterator[str]:
    rows = len(data.train) + len(data.test)
    if audit.form.endswith(WINDOWS_ENCODING):
        yield (
            f"The file is not in UTF-8, and was read as {WINDOWS_ENCODING}. "
            "If letters in its names or labels look wrong, name its encoding under [data] in "
            'vaultgen.toml, as in `encoding = "cp1251"`, or save it again in UTF-8.'
        )
    if test_file:
        yield from _of_test_file(audit, data, test_file)
    for suspect in audit.possible_leaks:
        yield (
            f"The column “{suspect.column}” alone predicts the target with a balanced accuracy of "
            f"{suspect.score:.4f}, so it may leak the answer. If it is not known at the time of "
            "prediction, drop it, or the scores will promise too much."
        )
    for column in audit.columns:
        yield from _of_column(column)
    features = (column for column in audit.columns if column.role.feature)
    if mostly_gaps := [f"“{c.name}”" for c in features if c.gaps > _SERIOUS_GAPS * rows]:
        yield f"More than half of the cells are gaps in {_first_few(mostly_gaps)}."
    if unreadable := [column for column in audit.columns if column.unreadable]:
        places = [
            f"{c.unreadable:,} in “{c.name}” (see row {c.examples[0].row})" for c in unreadable
        ]
        yield f"Unreadable cells count as gaps: {_first_few(places)}."
    if audit.suspicious_values:
        odd = [f"in “{each.column}”, {each.described}" for each in audit.suspicious_values]
        listed = "; ".join(odd[:_MOST_ODD]) + "; and more" * (len(odd) > _MOST_ODD)
        yield f"Some values stand out, and were kept: {listed}. The Dataset lists their rows."
    if in_blocks := sum(block.count for block in audit.blocks):
        count = len(audit.blocks)
        alike = "are identical" if count == 1 else f"fall into {count} blocks that are identical"
        yield (
            f"{in_blocks:,} rows, {in_blocks / rows:.0%} of the table, {alike} in every feature. "
            "They may be copies, or a placeholder for cases that were not measured."
        )
    yield from audit.rows_left_out()
    if audit.small_classes:
        sizes = [
            f"“{c.label}” ({counted(c.train + c.test, 'row')}"
            f"{'' if c.test else ', none in the test set'})"
            for c in audit.small_classes
        ]
        which = "One class has" if len(sizes) == 1 else f"{len(sizes)} classes have"
        yield f"{which} too few rows for a reliable score: {_first_few(sizes)}."
    if audit.copies:
        yield (
            f"The table repeats {counted(audit.copies, 'row')}, far more than chance explains. "
            "Copies were kept on one side of every split, but each still counts in the scores."
        )
    if test_file and audit.twins:
        yield (
            f"The training file also holds {counted(len(audit.twins), 'row')} of {test_file}. "
            "The Dataset sets out what that does to the scores."
        )
    elif len(audit.twins) >= max(2, _SERIOUS_TWINS * len(data.test)):
        yield (
            f"{len(audit.twins):,} of the {len(data.test):,} test rows have an exact twin among "
            "the training rows. The Dataset sets out what that does to the scores."
        )


def _of_test_file(audit: Audit, data: Dataset, name: str) -> Iterator[str]:
    known, groups = data.train.groups, data.test.groups
    if known is not None and groups is not None and (shared := int(np.isin(groups, known).sum())):
        yield (
            f"In {counted(shared, 'row')} of {name}, “{audit.group}” has a value that the training "
            "file has too. The test scores may promise too much for new groups."
        )


def _of_column(column: ColumnReport) -> Iterator[str]:
    name = f"The column “{column.name}”"
    if column.role is Role.LEAK:
        yield f"{name} restates the target one to one, and was left out."
    elif column.role is Role.GROUP and not column.chosen:
        yield (
            f"{name} is an id whose values repeat, so it was used as the group: rows that share "
            "a value stay on one side of every split. If such rows are unrelated, drop it."
        )
    elif column.role is Role.TARGET and column.reading:
        yield f"In the target “{column.name}”, {column.reading}."


def _first_few(items: Sequence[str], most: int = 8) -> str:
    """The first items as a phrase: "a, b and 3 more"."""
    *first, last = items if len(items) <= most else [*items[:most], f"{len(items) - most} more"]
    return f"{', '.join(first)} and {last}" if first else last
