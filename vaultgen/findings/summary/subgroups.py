"""Subgroups of rows that a reader can name: a category, or one side of a round number."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from vaultgen.arrays import Bools, Floats
from vaultgen.data.dataset import Feature
from vaultgen.evaluation.inspection.aggregates import MIN_PUBLIC_ROWS, round_step

_FEW_VALUES = 6  # A number with no more is taken value by value.


class Subgroup(NamedTuple):
    """The rows whose value in one column meets a condition."""

    column: int
    relation: Literal["is", "is below", "is at least", "is missing"]
    value: float = 0.0

    def holds(self, X: Floats) -> Bools:
        values = X[:, self.column]
        if self.relation == "is missing":
            return np.asarray(np.isnan(values))
        if self.relation == "is":
            return np.asarray(values == self.value)
        return values < self.value if self.relation == "is below" else values >= self.value


def subgroups_of(column: int, feature: Feature, values: Floats) -> Iterator[Subgroup]:
    """The subgroups to test in one column."""
    known = values[~np.isnan(values)]
    if len(known) < len(values):
        yield Subgroup(column, "is missing")
    if feature.private:  # Its values cannot be named.
        return
    if goes_by_value(feature, known):
        yield from (Subgroup(column, "is", value) for value in common_values(known))
    else:
        for edge in round_quantiles(known, (0.25, 0.5, 0.75)):
            yield from (Subgroup(column, "is below", edge), Subgroup(column, "is at least", edge))


def goes_by_value(feature: Feature, known: Floats) -> bool:
    """Whether a feature is split by single values, and not by ranges."""
    return not feature.numeric or len(np.unique(known)) <= _FEW_VALUES


def common_values(known: Floats) -> list[float]:
    """The values that enough rows share for them to be published."""
    values, rows = np.unique(known, return_counts=True)
    return [float(value) for value in values[rows >= MIN_PUBLIC_ROWS]]


def round_quantiles(known: Floats, shares: tuple[float, ...]) -> list[float]:
    """Quantiles, rounded so that none gives away a row's own value."""
    low, high = np.quantile(known, [0.1, 0.9])
    step = round_step((high - low or known.std()) / 30)
    step = step if (known % 1).any() else max(step, 1)
    rounded = np.round(np.quantile(known, shares) / step) * step
    return sorted({float(f"{each:z.12g}") for each in rounded})
