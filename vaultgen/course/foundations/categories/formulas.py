from collections.abc import Sequence

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.formula import formula


@formula(
    "One-hot encoding",
    r"x_c = \begin{cases} 1 & \text{if the sample's category is } c \\ "
    r"0 & \text{otherwise} \end{cases}",
    "$x_c$ is a new feature, and there is one for each category $c$ in the training rows",
)
def one_hot(values: Sequence[str], categories: Sequence[str]) -> Floats:
    return np.equal.outer(values, categories).astype(float)
