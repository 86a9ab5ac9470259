"""How probabilities become a class, and how held-out answers become a score."""

from collections.abc import Sequence

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.formulas.formula import formula


@formula(
    "The most probable class",
    r"\hat{y} = \underset{c}{\operatorname{argmax}} \; P(c \mid \mathbf{x})",
    r"$\hat{y}$ is the predicted class, $P(c \mid \mathbf{x})$ is the model's probability of class "
    r"$c$ given the features $\mathbf{x}$, and argmax picks the $c$ that makes it greatest",
)
def most_probable(probabilities: Floats) -> Ints:
    return np.asarray(probabilities.argmax(axis=-1))


@formula(
    "Cross-validated accuracy",
    r"\text{accuracy}_{\text{CV}} = \frac{r_1 + r_2 + \dots + r_K}{m_1 + m_2 + \dots + m_K}",
    "$K$ is the number of folds, $m_k$ is the number of samples in fold $k$, and $r_k$ counts "
    "those that a model trained without that fold gets right",
)
def pooled_accuracy(right: Sequence[int], held: Sequence[int]) -> float:
    return sum(right) / sum(held)
