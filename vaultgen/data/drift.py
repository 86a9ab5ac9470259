"""Compares the columns of new rows with those of the training rows.

It sees finished numbers only and uses no code that reads a file, so it also catches a column that
was read wrongly.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from vaultgen.arrays import Bools, Floats

_SIGNIFICANCE = 0.001  # How often chance alone may fail one comparison.
_EXTREME = 10  # In widths of the training range.
_TAIL = 0.05
_MIN_DISTINCT = 10
_CAUSES = "Check its unit, its decimal mark and how it marks gaps."


@dataclass(frozen=True)
class NumberRange:
    """Where the values of a numeric column lie in the training rows."""

    low: float
    high: float
    middle: float  # The median of the distinct values.
    tails: tuple[float, float]  # The 5th and 95th percentiles of the values other than zero.

    @classmethod
    def of(cls, values: Floats) -> "NumberRange":
        distinct, nonzero = np.unique(values), values[values != 0]
        lower, upper = np.quantile(nonzero if len(nonzero) else values, [_TAIL, 1 - _TAIL]).tolist()
        low, middle, high = np.quantile(distinct, [0, 0.5, 1]).tolist()
        return cls(low, high, middle, (lower, upper))

    def is_far(self, values: Floats) -> Bools:
        """Which values are far outside the range. Sizes count too: 2030 is not far from 2020."""

        def limit(end: float) -> float:
            return end / 2 if end <= 0 else end + max(self.high - self.low, end / 2)

        return (values > limit(self.high)) | (-values > limit(-self.low))

    def is_extreme(self, values: Floats) -> Bools:
        """Which values are so far out that one is worth a notice. A long tail allows for more."""
        width, above = self.high - self.low, self.high - self.middle
        skew = above / (width - above) if 0 < above < width else 1
        too_high = values > self.high + width * max(_EXTREME, skew**2)
        too_low = values < self.low - width * max(_EXTREME, skew**-2)
        return self.is_far(values) & (too_high | too_low)


@dataclass(frozen=True)
class ColumnSummary:
    """One column of the training rows. Of dates and texts, only the gaps are compared."""

    name: str
    rows: int
    gaps: int
    range: NumberRange | None = None
    categories: int = 0  # A code from this number on is a new category.
    singletons: int = 0  # Categories with one row. They tell how often to expect a new one.


class Drift(NamedTuple):
    """One way in which a column differs from training. The message quotes no value."""

    column: str
    kind: Literal["gaps", "range", "categories"]
    message: str
    severe: bool = False  # Most of the column is affected, so the answers cannot be trusted.


def summarise(
    name: str, values: Floats, categories: int = 0, only_gaps: bool = False
) -> ColumnSummary:
    """`values` are numbers, or the codes of so many `categories`. A gap is NaN."""
    filled = values[~np.isnan(values)]
    rows, gaps = len(values), len(values) - len(filled)
    if only_gaps:
        return ColumnSummary(name, rows, gaps)
    if categories:
        singletons = int((np.bincount(filled.astype(int)) == 1).sum())
        return ColumnSummary(name, rows, gaps, None, categories, singletons)
    return ColumnSummary(name, rows, gaps, NumberRange.of(filled))


def find_drift(training: Sequence[ColumnSummary], columns: Sequence[Floats]) -> Iterator[Drift]:
    for summary, values in zip(training, columns, strict=True):
        filled = values[~np.isnan(values)]
        yield from _more_gaps(summary, len(values) - len(filled), len(values))
        if len(filled) and summary.range:
            yield from _out_of_range(summary, summary.range, filled)
        elif len(filled) and summary.categories:
            yield from _new_categories(summary, filled)


def _more_gaps(training: ColumnSummary, gaps: int, rows: int) -> Iterator[Drift]:
    before = training.gaps / training.rows
    if gaps == rows > 0 and not before:
        message = f"“{training.name}” holds only gaps, and had none in the training rows."
        yield Drift(training.name, "gaps", message)
    elif gaps > rows * (before + 0.1) and _clearly_more(gaps, rows, training.gaps, training.rows):
        message = (
            f"“{training.name}” has a gap in {gaps / rows:.0%} of the rows, and in {before:.0%} of "
            "the training rows."
        )
        yield Drift(training.name, "gaps", message)


def _out_of_range(training: ColumnSummary, span: NumberRange, values: Floats) -> Iterator[Drift]:
    name, trained = training.name, training.rows - training.gaps
    far = int(span.is_far(values).sum())
    if not _clearly_more(far, len(values), 0, trained):
        far = int(span.is_extreme(values).sum())
    if far:
        which = f"{far:,} of {len(values):,} values" if len(values) > 1 else "the value"
        verb = "lies" if far == 1 else "lie"
        message = f"In “{name}”, {which} {verb} far outside the training range. {_CAUSES}"
        yield Drift(name, "range", message, severe=far > len(values) / 2)
        return
    # Values that are a hundred times too small can all lie inside a range that starts at zero.
    nonzero = values[values != 0]
    for side, beyond in (("lower", nonzero < span.tails[0]), ("higher", nonzero > span.tails[1])):
        if beyond.sum() > 0.9 * len(nonzero) and len(np.unique(nonzero)) >= _MIN_DISTINCT:
            message = (
                f"Nearly all of “{name}” is {side} than {1 - _TAIL:.0%} of its training values."
            )
            yield Drift(name, "range", f"{message} {_CAUSES}")


def _new_categories(training: ColumnSummary, codes: Floats) -> Iterator[Drift]:
    """One new category may be a new month or branch. Several suggest another spelling."""
    new, trained = codes[codes >= training.categories], training.rows - training.gaps
    if (
        len(new) > len(codes) * max(0.5, 2 * training.singletons / trained)
        and len(np.unique(new)) > 1
        and _clearly_more(len(new), len(codes), training.singletons, trained)
    ):
        message = (
            f"In “{training.name}”, {len(new):,} of {len(codes):,} values are categories that the "
            "training file does not have. Check that both files write them alike."
        )
        yield Drift(training.name, "categories", message, severe=True)


def _clearly_more(count: int, rows: int, training_count: int, training_rows: int) -> bool:
    """Whether `count` of `rows` is a larger share than in training, by Fisher's exact test."""
    if not count:
        return False
    from scipy.stats import hypergeom

    chance = hypergeom.sf(count - 1, rows + training_rows, count + training_count, rows)
    return bool(chance < _SIGNIFICANCE)
