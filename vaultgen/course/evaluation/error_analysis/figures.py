from collections.abc import Sequence

from vaultgen.arrays import Array
from vaultgen.plots.images import mosaic
from vaultgen.plots.theme import Figure, panels


def captioned_images(
    figure: Figure, images: Array, captions: Sequence[str], columns: int, white: float
) -> None:
    (axes,) = panels(figure, 1.65)
    mosaic(axes, images, columns, white)
    axes.set_xticks(range(len(captions)), captions)
