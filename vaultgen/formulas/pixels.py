"""Moving images, and measuring how far one is from another."""

import numpy as np

from vaultgen.arrays import Array
from vaultgen.formulas.formula import formula


@formula(
    "Shifted image",
    r"x'_{r,\,c} = x_{r - a,\; c - b}",
    "$x_{r,c}$ is the pixel in row $r$ and column $c$ of the original, $x'$ is the copy moved $a$ "
    "pixels down and $b$ to the right, and a pixel from outside the frame counts as 0",
)
def shift(images: Array, down: int, right: int) -> Array:
    _, height, width = images.shape
    reach = max(abs(down), abs(right))
    framed = np.pad(images, ((0, 0), (reach, reach), (reach, reach)))
    return framed[:, reach - down :, reach - right :][:, :height, :width]


@formula(
    "Mean absolute error",
    r"\text{MAE} = \frac{1}{mL} \sum_{i=1}^{m} \sum_{j=1}^{L} \lvert \hat{y}_{ij} - y_{ij} \rvert",
    r"$m$ samples have $L$ outputs each, $y_{ij}$ is the true value of output $j$ for sample $i$, "
    r"and $\hat{y}_{ij}$ is the predicted one",
)
def mean_absolute_error(truth: Array, predicted: Array) -> float:
    return float(np.abs(predicted - truth).mean())
