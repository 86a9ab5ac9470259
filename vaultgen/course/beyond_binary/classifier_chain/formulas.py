import numpy as np

from vaultgen.arrays import Floats
from vaultgen.formula import formula


@formula(
    "Chain rule of probability",
    r"P(y_1, \dots, y_L \mid \mathbf{x}) = "
    r"\prod_{j=1}^{L} P(y_j \mid \mathbf{x}, y_1, \dots, y_{j-1})",
    r"$y_1$ to $y_L$ are the tags of the sample $\mathbf{x}$, and each factor is the probability "
    "of one tag, given the features and all the tags before it",
)
def chain_rule(conditionals: Floats) -> Floats:
    return np.asarray(np.prod(conditionals, axis=-1))
