"""The parts of a table, and an image as a row of one."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np

from vaultgen.arrays import Array
from vaultgen.plots import theme
from vaultgen.plots.theme import ACCENT, CONTRAST, GRID, INK, MUTED, THIRD, WIDTH, Figure

from .formulas import data_matrix

_ROWS = ("₁", "₂", "₃", None, "ₙ")
_DIGITS = "₁₂₃₄"
_PATCH = 6


def anatomy(figure: Figure, names: Sequence[str], more: bool, target: str) -> None:
    """Holds symbols in place of values, so that it shows nobody's rows."""
    from matplotlib.patches import Rectangle

    (axes,) = theme.panels(figure, 2.9)
    width, height = len(names) + more, len(_ROWS)
    label = width + 0.25

    def box(left: float, top: float, across: float, down: float, colour: str) -> None:
        axes.add_patch(Rectangle((left, top), across, down, facecolor=colour, alpha=0.25, lw=0))

    def write(x: float, y: float, text: str, colour: str = INK, size: float = 11) -> None:
        axes.text(x, y, text, ha="center", va="center", color=colour, fontsize=size)

    box(0, 0, 1, height, ACCENT)
    box(0, 1, width, 1, CONTRAST)
    box(label, 0, 1, height, THIRD)
    for left, across in ((0, width), (label, 1)):
        axes.hlines(range(height + 1), left, left + across, color=GRID, linewidth=1)
        axes.vlines(left + np.arange(across + 1), 0, height, color=GRID, linewidth=1)
    headings = [*names, *["…"] * more, target]
    for column, (x, heading) in enumerate(zip([*range(width), label], headings, strict=True)):
        letters = 84 // len(headings)
        lines = textwrap.wrap(theme.short(heading, 2 * letters - 4).replace("_", "_ "), letters)
        write(x + 0.5, -0.55, "\n".join(lines).replace("_ ", "_"), MUTED, 8.5)
        for y, row in enumerate(_ROWS):
            known = f"x{row}{_DIGITS[column]}" if column < len(names) else "…"
            write(x + 0.5, y + 0.5, "⋮" if row is None else f"y{row}" if x == label else known)
    write(0.5, height + 0.5, "a feature", ACCENT, 10)
    write(label + 0.5, height + 0.5, "the labels", INK, 10)
    axes.text(-0.08, 1.5, "a sample", ha="right", va="center", color=CONTRAST, fontsize=10)
    axes.set(xlim=(-0.16 * (label + 1), label + 1.05), ylim=(height + 1, -1))
    axes.set_axis_off()


def image_as_row(figure: Figure, image: Array, white: float) -> None:
    from matplotlib.patches import Rectangle

    figure.set_size_inches(WIDTH, 4.1)
    axes = figure.subplot_mosaic("ab;cc", height_ratios=[5, 1])
    height, width = image.shape
    down, across = min(_PATCH, height), min(_PATCH, width)
    top, left = (height - down) // 2, (width - across) // 2
    patch = image[top : top + down, left : left + across]
    shades: dict[str, Any] = {"cmap": "gray_r", "interpolation": "none"}
    shades |= {"vmin": -0.05 * white, "vmax": 1.1 * white}
    axes["a"].imshow(image, **shades)
    outline = Rectangle((left - 0.5, top - 0.5), across, down, fill=False, color=CONTRAST, lw=2)
    axes["a"].add_patch(outline)
    axes["b"].imshow(patch, **shades)
    for (row, column), value in np.ndenumerate(patch):
        ink = "white" if value > white / 2 else "black"  # A raster does not follow the theme.
        axes["b"].text(column, row, f"{value:.3g}", ha="center", va="center", color=ink, size=8.5)
    axes["c"].imshow(data_matrix([image]), aspect="auto", **shades)
    for name, title in zip("ab", ("What we see", "The numbers in the square"), strict=True):
        axes[name].set_title(title)
        axes[name].set_axis_off()
    axes["c"].set(title="What a model is given", xlabel="Feature", yticks=[])
    axes["c"].set_xticks([0, image.size - 1], ["1", f"{image.size:,}"])
    axes["c"].spines[:].set_visible(False)
