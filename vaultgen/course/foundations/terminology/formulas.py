from collections.abc import Sequence

import numpy as np

from vaultgen.arrays import Array
from vaultgen.formula import formula


@formula(
    "Data matrix",
    r"X = \begin{pmatrix} x_{11} & \cdots & x_{1d} \\ \vdots & & \vdots \\ "
    r"x_{n1} & \cdots & x_{nd} \end{pmatrix}, \qquad "
    r"\mathbf{y} = \begin{pmatrix} y_1 \\ \vdots \\ y_n \end{pmatrix}",
    "$n$ is the number of samples, $d$ the number of features, $x_{ij}$ the value of feature $j$ "
    "in sample $i$, and $y_i$ that sample's label",
)
def data_matrix(samples: Sequence[Array]) -> Array:
    return np.stack([np.ravel(sample) for sample in samples])
