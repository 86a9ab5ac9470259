import numpy as np

from vaultgen.arrays import Bools, Floats
from vaultgen.formula import formula


@formula(
    "Brier score",
    r"\text{Brier} = \frac{1}{n} \sum_{i=1}^{n} (p_i - y_i)^2",
    "$n$ is the number of samples, $p_i$ is the probability given to sample $i$ of being positive, "
    "and $y_i$ is 1 if it is positive and 0 if it is not",
)
def brier(truth: Bools, probabilities: Floats) -> float:
    return float(np.mean((probabilities - truth) ** 2))
