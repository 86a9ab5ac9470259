"""Labelled lines of images."""

from collections.abc import Sequence

from vaultgen.arrays import Array
from vaultgen.plots.images import mosaic
from vaultgen.plots.theme import INK, Figure, panels


def strips(
    figure: Figure,
    stacks: Sequence[Array],
    labels: Sequence[Sequence[str]],
    titles: Sequence[str],
    white: float,
) -> None:
    """A line of images for each stack, with a label under every image and a title above."""
    lines = panels(figure, 1.85 * len(stacks), rows=len(stacks))
    for axes, images, names, title in zip(lines, stacks, labels, titles, strict=True):
        mosaic(axes, images, len(images), white)
        axes.set_xticks(range(len(images)), names, color=INK)
        axes.set_title(title)


def table(figure: Figure, stacks: Array, names: Sequence[str], white: float) -> None:
    """A line of images for each stack, named at its side."""
    rows, columns, height, width = stacks.shape
    (axes,) = panels(figure, min(3.2, 0.2 + 5.8 * rows / columns))
    mosaic(axes, stacks.reshape(-1, height, width), columns, white)
    axes.set_yticks(range(rows), names, color=INK)
