"""Scoring and training so that every class counts alike."""

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.formula import formula


@formula(
    "Balanced class weight",
    r"w_c = \frac{n}{N \, n_c}",
    "$w_c$ multiplies the cost of each training sample of class $c$, $n$ counts all training "
    "samples, $n_c$ those of class $c$, and $N$ the classes",
)
def class_weights(rows: Ints) -> Floats:
    return np.asarray(rows.sum() / (len(rows) * rows))
