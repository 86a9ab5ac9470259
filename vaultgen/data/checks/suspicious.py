"""Finds suspicious values, and large blocks of identical rows."""

import re
from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from vaultgen.arrays import Floats, Ints
from vaultgen.data.audit import (
    ColumnReport,
    Doubt,
    Role,
    RowBlock,
    RowNumber,
    SuspicionKind,
    SuspiciousValues,
)
from vaultgen.data.dataset import Dataset

_CODE = re.compile(r"-?9+(\.9+)?|-1")  # What people write for "not known".
_MIN_DISTINCT = 10  # With fewer distinct values, none can be called an outlier.
_OUTLIER_SHARE = 0.01  # The share of a column that typos might make up.
_OUTLIER_DISTANCE = 2.5  # As a multiple of the others' range.
_MIN_REPEATS = 3  # The fewest equal values that are unlikely to be chance.
_NEAR_ZERO = 0.15  # The least share of a count's values in the first fifth of its range.
_BLOCK_SHARE, _BLOCK_ROWS = 0.05, 10
_EXAMPLES = 5


def suspicious_values(
    data: Dataset, columns: Sequence[ColumnReport]
) -> tuple[SuspiciousValues, ...]:
    """The suspicious values of each numeric column.

    Test rows are included, since a typo there spoils a score. No model is chosen by the result.
    """
    checked = {c.name for c in columns if c.role is Role.NUMBER and c.doubt is not Doubt.ID}
    found = []
    for column, feature in enumerate(data.features):
        if feature.name in checked:
            values = np.concatenate([data.train.X[:, column], data.test.X[:, column]])
            for kind, odd in find_suspicious(values):
                rows = np.flatnonzero(np.isin(values, odd))
                cells = tuple((row, f"{values[at]:z.12g}") for row, at in _first(data, rows))
                found.append(SuspiciousValues(feature.name, kind, len(rows), cells))
    return tuple(found)


def _first(data: Dataset, rows: Ints) -> list[tuple[RowNumber, int]]:
    """The first few of these rows in file order. `rows` count the training, then the test rows."""
    numbers = np.concatenate([data.train.numbers, data.test.numbers])
    first = rows[np.argsort(numbers[rows], kind="stable")[:_EXAMPLES]].tolist()
    return [(RowNumber(int(numbers[at]), at >= len(data.train)), at) for at in first]


def find_suspicious(values: Floats) -> Iterator[tuple[SuspicionKind, Floats]]:
    """Each kind of suspicious value that a column has, with those values.

    Each kind is removed before the next is looked for, so that one cannot hide another.
    """
    distinct, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    rules = (
        (SuspicionKind.CODE, _codes),
        (SuspicionKind.FAR, _far),
        (SuspicionKind.NEGATIVE, _negative),
    )
    for kind, rule in (*rules, (SuspicionKind.ZERO, _zeros)):
        if len(distinct) > 2 and len(odd := rule(distinct, counts)):
            yield kind, distinct[odd]
            distinct, counts = np.delete(distinct, odd), np.delete(counts, odd)


def _codes(distinct: Floats, counts: Ints) -> list[int]:
    """Finds likely codes for a gap: a repeated -1 or run of nines, apart from the other values.

    Like the next rules, it takes the sorted distinct values and their counts, and returns
    positions.
    """
    ends = [at for at in (0, len(distinct) - 1) if _CODE.fullmatch(f"{distinct[at]:.12g}")]
    rest, found = np.delete(distinct, ends), []
    for at in ends:
        gap = max(rest[0] - distinct[at], distinct[at] - rest[-1])
        if len(rest) >= _MIN_DISTINCT:
            alone = distinct[at] < 0 <= rest[0] and counts[at] > _MIN_REPEATS * counts[1]
            apart = distinct[at] not in (-1, 9) and gap > np.ptp(rest) / 2
        else:  # Short scales and lists of prices have wide steps of their own.
            alone, apart = False, len(rest) > 1 and gap > 2 * np.ptp(rest)
        if counts[at] > 1 and (alone or apart):
            found.append(at)
    return found


def _far(distinct: Floats, counts: Ints) -> list[int]:
    below = _count_high_outliers(-distinct[::-1], counts[::-1])
    above = _count_high_outliers(distinct, counts)
    return [*range(below), *range(len(distinct) - above, len(distinct))]


def _count_high_outliers(distinct: Floats, counts: Ints) -> int:
    """How many of the highest values lie beyond an empty interval far wider than the others' range.

    A long tail has wide intervals by nature, so the longer it is, the wider this one must be.
    """
    outliers = int(np.searchsorted(counts[::-1].cumsum(), _most_outliers(counts), "right"))
    if len(distinct) - outliers < _MIN_DISTINCT:
        return 0
    # The other end may have outliers too.
    start, middle = distinct[min(outliers, len(distinct) // 4)], distinct[len(distinct) // 2]
    last = distinct[-outliers - 1 : -1]
    spans, gaps = last - start, distinct[len(distinct) - outliers :] - last
    tail = spans / (middle - start) / 2  # About 1 for values that spread evenly both ways.
    wide = np.flatnonzero((spans > 0) & (gaps > spans * np.maximum(_OUTLIER_DISTANCE, tail)))
    return outliers - int(wide[0]) if len(wide) else 0


def _negative(distinct: Floats, counts: Ints) -> list[int]:
    below = np.flatnonzero(distinct < 0)
    if not len(below):
        return []
    apart = counts[below].sum() <= _most_outliers(counts) and _clear_of_zero(distinct, counts)
    # A count, such as years of experience, is common near zero, where a temperature thins out.
    near_zero = counts[(distinct >= 0) & (distinct <= distinct[-1] / 5)].sum()
    past_zero = (
        not (distinct % 1).any()
        and -distinct[0] <= distinct[-1] / 10
        and near_zero >= max(_NEAR_ZERO * counts.sum(), 5 * counts[below].sum(), 30)
    )
    return below.tolist() if apart or past_zero else []


def _zeros(distinct: Floats, counts: Ints) -> list[int]:
    # Zeros in most rows are the column's usual value, as for a loan that few people have.
    repeated = distinct[0] == 0 and _MIN_REPEATS <= counts[0] <= counts.sum() / 2
    return [0] if repeated and _clear_of_zero(distinct, counts) else []


def _clear_of_zero(distinct: Floats, counts: Ints) -> bool:
    """Whether the positive values thin out well before zero, as a blood pressure's do."""
    values, sizes = distinct[distinct > 0], counts[distinct > 0]
    if len(values) < _MIN_DISTINCT:
        return False
    low, middle = values[np.searchsorted(sizes.cumsum(), np.array([0.02, 0.5]) * sizes.sum())]
    empty = values[0] > 2 * np.diff(values).min() and values[0] > low / 4
    near = sizes[values <= low / 2].sum() >= counts[distinct <= 0].sum()
    return bool(empty and low > (middle - low) / 2 and not near)


def _most_outliers(counts: Ints) -> float:
    return max(2, _OUTLIER_SHARE * int(counts.sum()))


def row_codes(data: Dataset) -> Ints:
    """A code for each training and then each test row. Rows with equal features share one."""
    frames = (pd.DataFrame(part.X, copy=False) for part in (data.train, data.test))
    hashes = [pd.util.hash_pandas_object(frame, index=False).to_numpy() for frame in frames]
    return np.asarray(pd.factorize(np.concatenate(hashes))[0])


def duplicate_blocks(data: Dataset, codes: Ints) -> tuple[RowBlock, ...]:
    """Large blocks of identical rows, largest first.

    There are none if most rows repeat anyway, as when the features take few values.
    """
    sizes = np.bincount(codes)
    large = sizes >= max(_BLOCK_ROWS, _BLOCK_SHARE * len(codes))
    others = sizes[~large]
    if len(others) < max(_BLOCK_ROWS, others.sum() / 2):
        return ()
    y = np.concatenate([data.train.y, data.test.y])
    found = (
        RowBlock(
            int(sizes[kind]),
            tuple(np.bincount(y[codes == kind], minlength=len(data.labels)).tolist()),
            tuple(row for row, _ in _first(data, np.flatnonzero(codes == kind))),
        )
        for kind in np.flatnonzero(large)
    )
    return tuple(sorted(found, key=lambda block: -block.count))
