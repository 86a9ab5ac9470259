"""Confusion matrices, legible from two classes to a hundred."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from vaultgen.arrays import Array, Ints
from vaultgen.evaluation.metrics.formulas import ratio
from vaultgen.plots.bitmaps import CELLS
from vaultgen.plots.theme import ACCENT, CONTRAST, MUTED, Axes, Figure, panels, short

MatrixView = Literal["counts", "by row", "errors"]
MAX_NUMBERED = 15
_MAX_TICKS = 40
_STRONGEST = 0.72  # Cells are see-through, so ink stays legible on them in both themes.
_TINTS = 48  # Each is a path of its own in the SVG.


def heatmap(axes: Axes, strength: Array, colour: str | Array = ACCENT) -> None:
    """Cells tinted from 0 to 1, in one colour or in an array of colours."""
    from matplotlib.colors import to_rgba_array

    cells = to_rgba_array(np.broadcast_to(colour, strength.shape).ravel().tolist())
    cells[:, 3] = 0.04 + _STRONGEST * np.ceil(_TINTS * np.clip(strength, 0, 1)).ravel() / _TINTS
    axes.imshow(cells.reshape(*strength.shape, 4), interpolation="none", aspect="auto", gid=CELLS)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)


def matrix(axes: Axes, counts: Ints, classes: Sequence[str], view: MatrixView = "counts") -> None:
    """Draws a confusion matrix on the axes, with right answers in blue and mistakes in red."""
    right, size = np.eye(len(classes), dtype=bool), len(classes)
    counts = np.where(right, 0, counts) if view == "errors" else counts
    values = counts if view == "counts" else ratio(counts, counts.sum(axis=1, keepdims=True))
    # The square root keeps a few mistakes visible beside thousands of right answers.
    strength = ratio(values, values.max()) ** (1 if view == "errors" else 0.5)
    heatmap(axes, strength, np.where(right, ACCENT, CONTRAST))
    for (row, column), value in np.ndenumerate(values if size <= MAX_NUMBERED else []):
        if value or size <= 4:
            label = (
                f"{value:,}" if view == "counts" else "<1%" if 0 < value < 0.005 else f"{value:.0%}"
            )
            axes.text(
                column,
                row,
                label,
                ha="center",
                va="center",
                size=10 if size <= 6 else 8.5 if size <= 11 else 7,
            )
    ticks = range(0, size, -(-size // _MAX_TICKS))
    names = [short(classes[at], 18) for at in ticks]
    crowded = max(map(len, names)) * len(names) > 52
    points = 8.5 if size <= 20 else 7
    axes.set_xticks(ticks, names, size=points, rotation=90 if crowded else 0)
    axes.set_yticks(ticks, names, size=points)
    axes.set(xlabel="Predicted class", ylabel="True class")
    axes.set_box_aspect(0.8 if size <= MAX_NUMBERED else 1)


def confusion(
    figure: Figure, counts: Ints, classes: Sequence[str], view: MatrixView = "counts"
) -> None:
    """Draws a confusion matrix as a whole figure, which grows with the classes."""
    longest = min(max(map(len, classes)), 18)
    upright = 0.07 * longest if longest * len(classes) > 52 else 0
    (axes,) = panels(figure, min(2.6 + 0.19 * len(classes), 6.4) + upright)
    matrix(axes, counts, classes, view)
    if len(classes) > MAX_NUMBERED:
        axes.set_title("Stronger colour means more", color=MUTED)
