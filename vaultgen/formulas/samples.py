"""How samples are arranged, and how they are divided."""

from collections.abc import Sequence

import numpy as np

from vaultgen.arrays import Array
from vaultgen.formulas.formula import formula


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


@formula(
    "Stratified split",
    r"m_c \approx n_c \times \frac{m}{n}",
    "$n$ is the number of samples, $n_c$ the number in class $c$, $m$ the size of the test set, "
    "and $m_c$ the number of test samples in class $c$",
)
def stratified_count(in_class: int, tested: int, samples: int) -> float:
    return in_class * tested / samples
