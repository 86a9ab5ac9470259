"""Checks a user's table once it is read and split. Nothing here changes the data."""

from dataclasses import replace

import numpy as np

from vaultgen.data.audit import SMALL_CLASS, SmallClass
from vaultgen.data.checks.leaks import possible_leaks
from vaultgen.data.checks.notices import doubts, left_out
from vaultgen.data.checks.serious import serious_warnings
from vaultgen.data.checks.suspicious import duplicate_blocks, row_codes, suspicious_values
from vaultgen.data.dataset import Dataset
from vaultgen.data.source import Source


def run_checks(source: Source) -> Source:
    """The source, with the results of all checks added to its audit."""
    data, audit = source.data, source.audit
    assert audit
    codes, classes = row_codes(data), len(data.labels)
    with_label = codes * classes + np.concatenate([data.train.y, data.test.y])
    distinct, (train, test) = np.unique(with_label), np.split(with_label, [len(data.train)])
    audit = replace(
        audit,
        possible_leaks=tuple(possible_leaks(data, audit.columns)),
        small_classes=_small_classes(data),
        twins=tuple(np.flatnonzero(np.isin(test, train)).tolist()),
        duplicates=len(with_label) - len(distinct),
        conflicts=int((np.bincount(distinct // classes)[codes] > 1).sum()),
        suspicious_values=suspicious_values(data, audit.columns),
        blocks=duplicate_blocks(data, codes),
        notices=(*doubts(audit.columns), *left_out(audit.columns)),
    )
    found = (*audit.warnings, *serious_warnings(audit, data, source.about.test_file))
    return replace(source, audit=replace(audit, warnings=found))


def _small_classes(data: Dataset) -> tuple[SmallClass, ...]:
    tested = np.bincount(data.test.y, minlength=len(data.labels)).tolist()
    sizes = map(SmallClass, data.classes, data.counts.tolist(), tested)
    small = (size for size in sizes if size.train + size.test < SMALL_CLASS or not size.test)
    return tuple(sorted(small, key=lambda size: size.train + size.test))
