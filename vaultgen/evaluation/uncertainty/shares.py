"""Confidence intervals for a proportion, where rows may come in groups or periods."""

import numpy as np

from vaultgen.arrays import Bools, Ints
from vaultgen.evaluation.formulas import critical_t, critical_z
from vaultgen.evaluation.uncertainty.intervals import share_interval


def share_bounds(hits: Bools, units: Ints) -> tuple[float, float]:
    """Wilson's interval for the share of hits, at the effective sample size."""
    rows = effective_rows(hits, units)
    low, high = share_interval(np.asarray(hits.mean() * rows), np.asarray(rows))
    return float(low), float(high)


def effective_rows(hits: Bools, units: Ints) -> float:
    """The effective sample size of Korn and Graubard (1998)."""
    _, numbers, sizes = np.unique(units, return_inverse=True, return_counts=True)
    rows, count, share = len(hits), len(sizes), hits.mean()
    if count in (1, rows):
        return count
    if share in (0, 1):
        # Nothing shows how alike a unit's rows are, so they are taken to be wholly alike.
        return float(rows**2 / (sizes**2).sum())
    spread = ((np.bincount(numbers, hits) - share * sizes) ** 2).sum() * count / (count - 1)
    worth = rows**2 * share * (1 - share) / max(spread, rows * share * (1 - share))
    return float(worth * (critical_z(1) / critical_t(count - 1, 1)) ** 2)
