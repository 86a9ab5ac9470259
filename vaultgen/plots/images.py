"""Sample images, laid out in grids."""

from collections.abc import Sequence

import numpy as np

from vaultgen.arrays import Array
from vaultgen.plots.theme import ACCENT, CONTRAST, INK, MUTED, Axes, Figure, panels, short

EXAMPLE_COLUMNS, EXAMPLE_ROWS = 6, 2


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


def example_cells(
    figure: Figure, stacks: Sequence[Array], titles: Sequence[str], white: float
) -> None:
    """Images from the four cells of a two-class matrix, laid out as the matrix is."""
    cells = panels(figure, 3.15, 2, 2)
    for at, (axes, images, title) in enumerate(zip(cells, stacks, titles, strict=True)):
        mosaic(axes, images, EXAMPLE_COLUMNS, white)
        axes.set_ylim(EXAMPLE_ROWS - 0.5, -0.5)
        axes.set_title(short(title, 44), color=ACCENT if at in (0, 3) else CONTRAST, loc="left")
        if not len(images):
            middle = (EXAMPLE_COLUMNS - 1) / 2, (EXAMPLE_ROWS - 1) / 2
            axes.text(*middle, "This cell is empty", ha="center", va="center", color=MUTED)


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
