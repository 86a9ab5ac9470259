import numpy as np

from vaultgen.arrays import Ints
from vaultgen.formula import formula


@formula(
    "Confusion matrix",
    r"C_{ab} = \sum_{i=1}^{n} [y_i = a] \, [\hat{y}_i = b]",
    r"$C_{ab}$ is the cell in row $a$ and column $b$, $y_i$ and $\hat{y}_i$ are the true and the "
    "predicted class of the $i$-th of $n$ samples, and a bracket counts 1 when its statement is "
    "true and 0 otherwise",
)
def counts(truth: Ints, predicted: Ints, classes: int) -> Ints:
    one_hot = np.eye(classes, dtype=int)
    return np.asarray(one_hot[truth].T @ one_hot[predicted])
