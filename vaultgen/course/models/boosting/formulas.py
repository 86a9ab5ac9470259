"""Gradient boosting."""

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.formula import formula


@formula(
    "Residual",
    r"r_i = y_i - \hat{p}_i",
    r"$y_i$ is the label of sample $i$, 0 or 1, and $\hat{p}_i$ is the model's forecast for it so "
    "far",
)
def residual(y: Ints, forecast: Floats) -> Floats:
    return np.asarray(y - forecast)


@formula(
    "Boosting step",
    r"F_m(\mathbf{x}) = F_{m-1}(\mathbf{x}) + \eta \, h_m(\mathbf{x})",
    r"$F_m$ is the model's score after $m$ trees, $h_m$ is the tree that was fitted to the "
    r"residuals of $F_{m-1}$, and $\eta$ is the learning rate",
)
def boosting_step(score: Floats, tree: Floats, rate: float) -> Floats:
    return np.asarray(score + rate * tree)
