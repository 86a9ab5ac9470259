"""The picture that Home opens on."""

from vaultgen.arrays import Array
from vaultgen.plots.images import mosaic
from vaultgen.plots.theme import Figure, panels


def handwritten_digit(figure: Figure, images: Array, white: float) -> None:
    one, others = panels(figure, 2.7, 2, width_ratios=[2, 3])
    mosaic(one, images[:1], 1, white)
    mosaic(others, images[1:], 3, white)
    one.set_title("What is this?")
    others.set_title("The same digit, written six more times")
