import numpy as np

from vaultgen.arrays import Array
from vaultgen.formula import formula


@formula(
    "Mean absolute error",
    r"\text{MAE} = \frac{1}{nL} \sum_{i=1}^{n} \sum_{j=1}^{L} \lvert \hat{y}_{ij} - y_{ij} \rvert",
    r"$n$ samples have $L$ outputs each, $y_{ij}$ is the true value of output $j$ for sample $i$, "
    r"and $\hat{y}_{ij}$ is the predicted one",
)
def mean_absolute_error(truth: Array, predicted: Array) -> float:
    return float(np.abs(predicted - truth).mean())
