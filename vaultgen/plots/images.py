"""Sample images."""

import numpy as np

from vaultgen.arrays import Array
from vaultgen.plots.theme import Axes


def mosaic(axes: Axes, images: Array, columns: int, white: float) -> None:
    """Tiles a stack of images, row by row, as one picture: many axes would be slow to draw.

    The centre of the tile in row r and column c is at x = c, y = r, for ticks and labels.
    """
    count, height, width = images.shape
    gap, rows = max(1, width // 14), max(1, -(-count // columns))
    picture = np.zeros((rows, height + gap, columns, width + gap, 4), dtype=np.uint8)
    for at, image in enumerate(images):
        tile = picture[at // columns, :height, at % columns, :width]
        tile[..., :3] = (243 - 225 * np.clip(image / white, 0, 1))[..., None]
        tile[..., 3] = 255
    flat = picture.reshape(rows * (height + gap), columns * (width + gap), 4)
    axes.imshow(
        flat,
        interpolation="none",
        extent=(-0.5, columns - 0.5, rows - 0.5, -0.5),
        aspect=(height + gap) / (width + gap),
    )
    axes.set(xticks=[], yticks=[])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
