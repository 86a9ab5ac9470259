"""Images from each cell of a confusion matrix."""

from collections.abc import Sequence

from vaultgen.arrays import Array
from vaultgen.plots.images import mosaic
from vaultgen.plots.theme import ACCENT, CONTRAST, MUTED, Figure, panels, short

EXAMPLE_COLUMNS, EXAMPLE_ROWS = 6, 2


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
