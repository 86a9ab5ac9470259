"""Distances between points, whose features lie along the last axis."""

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.formula import formula

_POINTS = "$a_j$ and $b_j$ are the values of feature $j$ at the two points"


@formula(
    "Euclidean distance",
    r"D_2(\mathbf{a}, \mathbf{b}) = \sqrt{\sum_{j=1}^{d} (a_j - b_j)^2}",
    f"{_POINTS}, and $d$ is the number of features",
)
def euclidean(a: Floats, b: Floats) -> Floats:
    return np.asarray(np.sqrt(((a - b) ** 2).sum(axis=-1)))


@formula(
    "Manhattan distance",
    r"D_1(\mathbf{a}, \mathbf{b}) = \sum_{j=1}^{d} \lvert a_j - b_j \rvert",
    r"$\lvert a_j - b_j \rvert$ is the gap between the two points in feature $j$ of $d$, "
    "without its sign",
)
def manhattan(a: Floats, b: Floats) -> Floats:
    return np.asarray(np.abs(a - b).sum(axis=-1))


@formula(
    "Chebyshev distance",
    r"D_\infty(\mathbf{a}, \mathbf{b}) = \max_j \, \lvert a_j - b_j \rvert",
    r"$\max_j$ takes the widest of the gaps $\lvert a_j - b_j \rvert$ between the two points, "
    "over all features $j$",
)
def chebyshev(a: Floats, b: Floats) -> Floats:
    return np.asarray(np.abs(a - b).max(axis=-1))


@formula(
    "Minkowski distance",
    r"D_p(\mathbf{a}, \mathbf{b}) = \left( \sum_{j=1}^{d} \lvert a_j - b_j \rvert^p \right)^{1/p}",
    rf"{_POINTS}, $d$ is the number of features, and the order $p \ge 1$ sets how much more a "
    "wide gap counts than a narrow one",
)
def minkowski(a: Floats, b: Floats, p: float) -> Floats:
    if named := {1: manhattan, 2: euclidean, np.inf: chebyshev}.get(p):
        return named(a, b)
    return np.asarray((np.abs(a - b) ** p).sum(axis=-1) ** (1 / p))
