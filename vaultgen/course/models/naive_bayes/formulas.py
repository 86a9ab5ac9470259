"""Gaussian naive Bayes."""

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.formula import formula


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
