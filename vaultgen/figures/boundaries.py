"""A plane's points, and the regions that models divide it into."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.figures.theme import PAPER, class_colour, class_marker, legend, panels, short
from vaultgen.training.plane import Plane

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D


def scatter(axes: Axes, plane: Plane, size: float = 5, alpha: float = 1) -> list[Line2D]:
    """Draws the training points and frames them. Gives one legend handle a class."""
    train, handles = plane.data.train, []
    for at, class_id in enumerate(plane.class_ids):
        x, y = train.X[train.y == at].T
        style = {"color": class_colour(class_id), "marker": class_marker(class_id), "alpha": alpha}
        handles += axes.plot(x, y, linestyle="", ms=size, mec=PAPER, mew=size / 10, **style)  # type: ignore[arg-type]
    left, right, bottom, top = plane.extent
    axes.set(xlim=(left, right), ylim=(bottom, top))
    return handles


def name_axes(axes: Axes, plane: Plane, limit: int = 36) -> None:
    axes.set(xlabel=short(plane.names[0], limit), ylabel=short(plane.names[1], limit))


def shade(axes: Axes, plane: Plane, regions: Ints) -> None:
    """Fills each class's region, and outlines it."""
    left, right, bottom, top = plane.extent
    x, y = np.linspace(left, right, regions.shape[1]), np.linspace(bottom, top, regions.shape[0])
    present = np.unique(regions)
    # A slight blur turns the grid's staircases back into lines.
    share = np.pad(regions == present[:, None, None], ((0, 0), (2, 2), (2, 2)), "edge") * 1.0
    for _ in range(2):
        share = share[:, :-2] + 2 * share[:, 1:-1] + share[:, 2:]
        share = share[:, :, :-2] + 2 * share[:, :, 1:-1] + share[:, :, 2:]
    for at, label in enumerate(present):
        lead = share[at] - np.delete(share, at, axis=0).max(axis=0, initial=0)
        colour = class_colour(plane.class_ids[label])
        axes.contourf(x, y, lead, [0, np.inf], colors=[colour], alpha=0.22)
        if lead.min() < 0 < lead.max():
            axes.contour(x, y, lead, [0], colors=[colour], linewidths=0.6, alpha=0.7)


def boundaries(figure: Figure, plane: Plane, models: Sequence[tuple[str, Ints]]) -> None:
    """One panel for each title and its regions."""
    columns = {1: 1, 2: 2, 4: 2, 7: 4, 8: 4}.get(len(models), 3)
    rows = -(-len(models) // columns)
    height = 0.75 + rows * {1: 3.4, 2: 2.6, 3: 2.05, 4: 1.75}[columns]
    grid = panels(figure, height, columns, rows, sharex=True, sharey=True)
    for axes, (title, regions) in zip(grid, models, strict=False):
        shade(axes, plane, regions)
        handles = scatter(axes, plane, size={1: 5.5, 2: 4.5}.get(columns, 3.4))
        axes.set_title(
            short(title, 112 // columns), fontsize=10 if columns < 3 else 11.5 - columns * 0.9
        )
        axes.locator_params(nbins=max(3, 9 - 2 * columns))
    for at in range(len(models), len(grid)):
        grid[at].remove()
        grid[at - columns].tick_params(labelbottom=True)
    figure.supxlabel(short(plane.names[0], 60))
    figure.supylabel(short(plane.names[1], 32))
    legend(figure, handles, plane.data.classes)
