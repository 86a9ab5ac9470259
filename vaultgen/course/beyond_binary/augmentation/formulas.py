import numpy as np

from vaultgen.arrays import Array
from vaultgen.formula import formula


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
