"""The formulas that a lesson teaches and a block also computes with."""

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.formula import formula


@formula(
    "Vote of the k nearest neighbours",
    r"P(c \mid \mathbf{x}) = \frac{k_c}{k}, \qquad \hat{y} = \arg\max_c k_c",
    r"$k_c$ counts how many of the $k$ training samples nearest to the query $\mathbf{x}$ are of "
    r"class $c$, and the prediction $\hat{y}$ is the class with the most votes",
)
def vote(neighbours: Ints, classes: int) -> Floats:
    """Each class's share, given the neighbours' classes along the last axis."""
    return np.asarray((neighbours[..., None] == np.arange(classes)).mean(axis=-2))


@formula(
    "Gaussian density",
    r"p(x_j \mid c) = \frac{1}{\sigma_{cj} \sqrt{2\pi}} "
    r"\exp\left(-\frac{(x_j - \mu_{cj})^2}{2 \sigma_{cj}^2}\right)",
    r"$x_j$ is the value of feature $j$, and $\mu_{cj}$ and $\sigma_{cj}$ are that feature's mean "
    "and standard deviation among the training samples of class $c$",
)
def density(x: Floats, mean: Floats, deviation: Floats) -> Floats:
    return np.asarray(np.exp(-(((x - mean) / deviation) ** 2) / 2) / deviation / np.sqrt(2 * np.pi))


@formula(
    "Naive Bayes posterior",
    r"P(c \mid \mathbf{x}) = \frac{P(c) \prod_{j=1}^{d} p(x_j \mid c)}"
    r"{\sum_{m} P(m) \prod_{j=1}^{d} p(x_j \mid m)}",
    r"$P(c)$ is the prior of class $c$, $p(x_j \mid c)$ is the likelihood of the $j$th of the $d$ "
    r"features of the sample $\mathbf{x}$ in that class, and $m$ runs over all classes",
)
def posterior(priors: Floats, likelihoods: Floats) -> Floats:
    """`likelihoods` has a row for each class and a column for each feature."""
    joint = priors * likelihoods.prod(axis=-1)
    return np.asarray(joint / joint.sum(axis=-1, keepdims=True))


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
