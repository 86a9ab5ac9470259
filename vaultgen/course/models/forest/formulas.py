"""The vote of a forest."""

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.formula import Formula, formula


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
