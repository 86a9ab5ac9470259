"""Several yes-or-no tags for each sample."""

import numpy as np

from vaultgen.arrays import Bools, Floats
from vaultgen.formulas.formula import formula


@formula(
    "Hamming loss",
    r"\text{Hamming loss} = \frac{1}{mL} \sum_{i=1}^{m} \sum_{j=1}^{L} [\hat{y}_{ij} \ne y_{ij}]",
    r"$m$ samples have $L$ tags each, $y_{ij}$ is the true value of tag $j$ for sample $i$, "
    r"$\hat{y}_{ij}$ is the predicted one, and the square brackets count 1 when what they hold is "
    "true",
)
def hamming_loss(truth: Bools, predicted: Bools) -> float:
    return float(np.mean(truth != predicted))


@formula(
    "Subset accuracy",
    r"\text{subset accuracy} = \frac{1}{m} \sum_{i=1}^{m} [\hat{\mathbf{y}}_i = \mathbf{y}_i]",
    r"$\mathbf{y}_i$ is the whole row of true tags for sample $i$, one of $m$, and the square "
    r"brackets count 1 when the predicted row $\hat{\mathbf{y}}_i$ matches it in every place",
)
def subset_accuracy(truth: Bools, predicted: Bools) -> float:
    return float((truth == predicted).all(axis=1).mean())


@formula(
    "Chain rule of probability",
    r"P(y_1, \dots, y_L \mid \mathbf{x}) = "
    r"\prod_{j=1}^{L} P(y_j \mid \mathbf{x}, y_1, \dots, y_{j-1})",
    r"$y_1$ to $y_L$ are the tags of the sample $\mathbf{x}$, and each factor is the probability "
    "of one tag, given the features and all the tags before it",
)
def chain_rule(conditionals: Floats) -> Floats:
    return np.asarray(np.prod(conditionals, axis=-1))
