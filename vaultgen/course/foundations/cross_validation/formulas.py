from collections.abc import Sequence

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.formula import formula


@formula(
    "Cross-validated accuracy",
    r"\text{accuracy}_{\text{CV}} = \frac{r_1 + r_2 + \dots + r_K}{n_1 + n_2 + \dots + n_K}",
    "$K$ is the number of folds, $n_i$ is the number of samples in fold $i$, and $r_i$ counts "
    "those that a model trained without that fold gets right",
)
def pooled_accuracy(right: Sequence[int], held: Sequence[int]) -> float:
    return sum(right) / sum(held)


@formula(
    "Balanced accuracy",
    r"\text{balanced accuracy} = \frac{1}{N} \sum_{c=1}^{N} \frac{r_c}{n_c}",
    "$N$ is the number of classes, $n_c$ counts the samples that really are of class $c$, and "
    "$r_c$ counts those of them that were classified rightly",
)
def balanced_accuracy(right: Ints, rows: Ints) -> float:
    return float(np.mean(right / rows))
