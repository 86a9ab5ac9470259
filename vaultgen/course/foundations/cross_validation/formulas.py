from collections.abc import Sequence

from vaultgen.formula import formula


@formula(
    "Cross-validated accuracy",
    r"\text{accuracy}_{\text{CV}} = \frac{r_1 + r_2 + \dots + r_K}{n_1 + n_2 + \dots + n_K}",
    "$K$ is the number of folds, $n_i$ is the number of samples in fold $i$, and $r_i$ counts "
    "those that a model trained without that fold gets right",
)
def pooled_accuracy(right: Sequence[int], held: Sequence[int]) -> float:
    return sum(right) / sum(held)
