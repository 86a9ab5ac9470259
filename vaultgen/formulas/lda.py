"""Linear discriminant analysis."""

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.formulas.formula import formula


def scatter_of(values: Floats) -> Floats:
    """Of each column."""
    return np.asarray(((values - values.mean(axis=0)) ** 2).sum(axis=0))


@formula(
    "Fisher's ratio",
    r"J = \frac{(m_1 - m_2)^2}{s_1^2 + s_2^2}",
    "$m_1$ and $m_2$ are the means of two classes along an axis, and $s_1^2$ and $s_2^2$ are their "
    "scatters: for each class, the sum of the squared distances along that axis from its samples "
    "to its mean",
)
def fisher_ratio(first: Floats, second: Floats) -> Floats:
    """Of each column, given the positions of two classes' rows."""
    gap = first.mean(axis=0) - second.mean(axis=0)
    return np.asarray(gap**2 / (scatter_of(first) + scatter_of(second)))


@formula(
    "Fisher's best axis",
    r"\mathbf{w} \propto S_W^{-1} (\boldsymbol{\mu}_1 - \boldsymbol{\mu}_2)",
    r"$\mathbf{w}$ points along the axis, $\boldsymbol{\mu}_1$ and $\boldsymbol{\mu}_2$ are the "
    r"centres of the two classes, and the scatter matrix $S_W$ sums $(\mathbf{x} - "
    r"\boldsymbol{\mu})(\mathbf{x} - \boldsymbol{\mu})^\top$ over all samples $\mathbf{x}$, each "
    r"with the centre $\boldsymbol{\mu}$ of its own class",
)
def best_axis(first: Floats, second: Floats) -> Floats:
    within = np.vstack([first - first.mean(axis=0), second - second.mean(axis=0)])
    return np.asarray(np.linalg.solve(within.T @ within, first.mean(axis=0) - second.mean(axis=0)))


@formula(
    "Linear discriminant",
    r"\delta_c(\mathbf{x}) = \mathbf{x}^\top \Sigma^{-1} \boldsymbol{\mu}_c "
    r"- \tfrac{1}{2} \boldsymbol{\mu}_c^\top \Sigma^{-1} \boldsymbol{\mu}_c + \ln P(c)",
    r"$\delta_c$ is the score of class $c$ for the sample $\mathbf{x}$, $\boldsymbol{\mu}_c$ is "
    r"the centre of that class and $P(c)$ its prior, and $\Sigma$ is the covariance matrix that "
    "all classes share",
)
def discriminant(X: Floats, centres: Floats, covariance: Floats, priors: Floats) -> Floats:
    weights = np.linalg.solve(covariance, centres.T)
    return np.asarray(X @ weights - (centres.T * weights).sum(axis=0) / 2 + np.log(priors))
