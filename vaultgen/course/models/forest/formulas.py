"""Decision trees, and forests of them."""

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.formula import Formula, formula


@formula(
    "Gini impurity",
    r"G = 1 - \sum_{c=1}^{N} p_c^2",
    "$p_c$ is the share of a group's samples that are of class $c$, and $N$ is the number of "
    "classes",
)
def gini(counts: Ints) -> float:
    return float(1 - ((counts / counts.sum()) ** 2).sum())


@formula(
    "A forest's probability",
    r"P(c \mid \mathbf{x}) = \frac{1}{B} \sum_{b=1}^{B} p_{b,c}(\mathbf{x})",
    r"$B$ is the number of trees, and $p_{b,c}(\mathbf{x})$ is the share of class $c$ in the leaf "
    r"of tree $b$ that the sample $\mathbf{x}$ reaches",
)
def forest_probability(shares: Floats) -> Floats:
    return np.asarray(shares.mean(axis=0))


forest_variance = Formula(
    "Variance of a forest",
    r"V = \rho \, \sigma^2 + \frac{1 - \rho}{B} \, \sigma^2",
    r"$\sigma^2$ is the variance of one tree's answer, $\rho$ is the correlation between the "
    "answers of two trees, and $B$ is the number of trees",
)
