"""How a chain is wired, and the displays that it lights."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from vaultgen.arrays import Array, Bools
from vaultgen.plots.images import mosaic
from vaultgen.plots.theme import ACCENT, CONTRAST, GRID, INK, MUTED, PAPER, Axes, Figure, panels

_Spot = tuple[float, float]

# A display's corners, clockwise from the top left, and the two that each bar joins.
_CORNERS = np.array([(-1, 2), (1, 2), (1, 0), (1, -2), (-1, -2), (-1, 0)]) * (0.19, 0.19)
_BARS = (0, 1), (1, 2), (2, 3), (3, 4), (4, 5), (5, 0), (5, 2)


def wiring(figure: Figure, tags: Sequence[str]) -> None:
    (axes,) = panels(figure, 2.6)
    axes.set(xlim=(0, 20), ylim=(0, 7.4))
    axes.set_axis_off()

    def box(x: float, y: float, words: str, colour: str) -> Any:
        frame = {"boxstyle": "round,pad=0.5", "facecolor": PAPER, "edgecolor": colour}
        return axes.text(x, y, words, ha="center", va="center", bbox=frame)

    def arrow(start: Any, end: Any, leaves: _Spot, arrives: _Spot, bend: float = 0) -> None:
        """From a spot on one box to a spot on another, as shares of their width and height."""
        colour = MUTED if start is pixels else CONTRAST
        line = {"arrowstyle": "-|>", "color": colour, "connectionstyle": f"arc3,rad={bend}"}
        style = {**line, "linewidth": 1.4, "shrinkA": 6, "shrinkB": 6}
        axes.annotate("", arrives, leaves, xycoords=end, textcoords=start, arrowprops=style)

    placed = list(zip((5.6, 3.2, 0.8), tags, strict=True))
    for left, title in ((0, "Independent classifiers"), (9.8, "A chain")):
        axes.text(left + 4.2, 7, title, ha="center", va="center", size=10)
        pixels = box(left + 1.2, 3.2, "pixels", MUTED)
        links = [box(left + 6, y, f"{tag} bar?", ACCENT) for y, tag in placed]
        for link in links:
            arrow(pixels, link, (1, 0.5), (0, 0.5))
    for upper, lower in pairwise(links):
        arrow(upper, lower, (0.5, 0), (0.5, 1))
    arrow(links[0], links[-1], (1, 0.5), (1, 0.5), -0.6)


def displays(figure: Figure, images: Array, white: float, truth: Bools, lit: Bools) -> None:
    """Each image above its true display, and those of the two methods."""
    pictures, below = panels(figure, 3.9, rows=2, height_ratios=[1, 3.3])
    mosaic(pictures, images, len(images), white)
    pictures.set_yticks([0], ["Image"], color=INK)
    for line, patterns in enumerate([truth, *lit]):
        for column, (pattern, true) in enumerate(zip(patterns, truth, strict=True)):
            colour = INK if not line else ACCENT if (pattern == true).all() else CONTRAST
            _display(below, (column - 0.05, -1.1 * line), pattern, colour)
    below.set(xlim=(-0.5, len(images) - 0.5), ylim=(-2.75, 0.55), xticks=[], aspect=1)
    below.set_yticks([0, -1.1, -2.2], ["Truth", "Independent", "Chain"], color=INK)
    below.tick_params(length=0)
    below.spines[:].set_visible(False)


def _display(axes: Axes, centre: _Spot, pattern: Bools, colour: str) -> None:
    for ends, is_lit in zip(_BARS, pattern, strict=True):
        start, end = _CORNERS[list(ends)] + centre
        x, y = np.transpose([start + 0.14 * (end - start), end - 0.14 * (end - start)])
        shade, width = (colour, 3.6) if is_lit else (GRID, 1)
        axes.plot(x, y, color=shade, linewidth=width, solid_capstyle="round")
