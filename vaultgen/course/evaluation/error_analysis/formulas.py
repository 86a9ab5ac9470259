import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.formula import formula


@formula(
    "Confusion matrix by row",
    r"R_{ab} = \frac{C_{ab}}{\sum_{c} C_{ac}}",
    "$C_{ab}$ counts the samples of class $a$ that were predicted as class $b$, and the sum runs "
    "along row $a$, so that it is the size of class $a$",
)
def by_row(confusion: Ints) -> Floats:
    return np.asarray(confusion / np.maximum(np.sum(confusion, axis=1, keepdims=True), 1))
