"""A plane's points, and the regions that models divide it into."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.evaluation.inspection.aggregates import PlaneSummary
from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.plots import theme
from vaultgen.plots.gaussians import contours
from vaultgen.plots.theme import INK, MUTED, PAPER, Axes, Figure, Line2D

_OVERHANG = 2  # Steps of the grid, which put a region's outer edge out of sight.
_TOLERANCE = 0.15  # Steps of the grid by which an outline may stray.

View = Plane | PlaneSummary


def scatter(axes: Axes, plane: View, size: float = 5, alpha: float = 1) -> list[Line2D]:
    """Draws the points, or a summary's Gaussians. Returns a legend handle for each class."""
    handles = []
    rim = size / 10 if size > 4 else 0  # Too thin to see on a small point, and half of its bytes.
    for at, class_id in enumerate(plane.class_ids):
        if isinstance(plane, PlaneSummary):
            handles.append(contours(axes, plane.gaussians[at], theme.class_colour(class_id), alpha))
            continue
        x, y = plane.data.train.X[plane.data.train.y == at].T
        style = {
            "color": theme.class_colour(class_id),
            "marker": theme.class_marker(class_id),
            "alpha": alpha,
        }
        handles += axes.plot(x, y, linestyle="", ms=size, mec=PAPER, mew=rim, **style)  # type: ignore[arg-type]
    left, right, bottom, top = plane.extent
    axes.set(xlim=(left, right), ylim=(bottom, top))
    return handles


def name_axes(axes: Axes, plane: View, limit: int = 36) -> None:
    axes.set(xlabel=theme.short(plane.names[0], limit), ylabel=theme.short(plane.names[1], limit))


def mark_query(axes: Axes, point: Floats) -> Line2D:
    """Draws a new sample as a star. Gives its legend handle."""
    return axes.plot(*point, "*", color=INK, ms=15, mec=PAPER, zorder=4)[0]


def shade(axes: Axes, plane: View, regions: Ints) -> None:
    """Fills each class's region, and outlines it."""
    present = np.unique(regions)
    # A slight blur turns the grid's staircases back into lines.
    edge = _OVERHANG + 2
    share = np.pad(regions == present[:, None, None], ((0, 0), (edge, edge), (edge, edge)), "edge")
    share = share * 1.0
    for _ in range(2):
        share = share[:, :-2] + 2 * share[:, 1:-1] + share[:, 2:]
        share = share[:, :, :-2] + 2 * share[:, :, 1:-1] + share[:, :, 2:]
    for at, label in enumerate(present):
        lead = share[at] - np.delete(share, at, axis=0).max(axis=0, initial=0)
        colour = theme.class_colour(plane.class_ids[label])
        fill_above_zero(axes, plane, lead, _OVERHANG, fc=(colour, 0.22), ec=(colour, 0.7), lw=0.6)


def fill_above_zero(
    axes: Axes, plane: View, field: Floats, overhang: int = 0, **style: Any
) -> None:
    """Fills where `field` is positive. It covers the grid, and `overhang` more steps a side."""
    from contourpy import contour_generator
    from matplotlib.patches import PathPatch
    from matplotlib.path import Path

    rings = []
    for points, ends in zip(*contour_generator(z=field).filled(0, np.inf), strict=True):
        for ring in map(Path, np.split(points, ends[1:-1])):
            # A vertex at every step of the grid would make the file several times larger.
            ring.simplify_threshold = _TOLERANCE
            simple = ring.cleaned(simplify=True)
            rings.append(Path(np.asarray(simple.vertices)[:-1], closed=True))
    if rings:
        left, right, bottom, top = plane.extent
        steps = np.array(field.shape[::-1]) - 1 - 2 * overhang
        whole = Path.make_compound_path(*rings)
        shares = (np.asarray(whole.vertices) - overhang) / steps
        vertices = shares * [right - left, top - bottom] + [left, bottom]
        axes.add_artist(PathPatch(Path(vertices, whole.codes), **style)).set_in_layout(False)


def boundaries(figure: Figure, plane: View, models: Sequence[tuple[str, Ints | None]]) -> None:
    """Draws decision regions under the points, one panel for each title and its regions."""
    columns = {1: 1, 2: 2, 4: 2, 7: 4, 8: 4}.get(len(models), 3)
    rows = -(-len(models) // columns)
    height = 0.75 + rows * {1: 3.4, 2: 2.6, 3: 2.05, 4: 1.75}[columns]
    grid = theme.panels(figure, height, columns, rows, sharex=True, sharey=True)
    for axes, (title, regions) in zip(grid, models, strict=False):
        if regions is None:
            words = "Regions not published:\nthey trace single rows"
            card = {"facecolor": PAPER, "edgecolor": MUTED, "linewidth": 0.5, "alpha": 0.9}
            axes.text(
                0.5,
                0.5,
                words,
                ha="center",
                va="center",
                size=8,
                bbox=card,
                transform=axes.transAxes,
            )
        else:
            shade(axes, plane, regions)
        handles = scatter(axes, plane, size={1: 5.5, 2: 4.5}.get(columns, 3))
        axes.set_title(
            theme.short(title, 112 // columns), fontsize=10 if columns < 3 else 11.5 - columns * 0.9
        )
        axes.locator_params(nbins=max(3, 9 - 2 * columns))
    for at in range(len(models), len(grid)):
        grid[at].remove()
        grid[at - columns].tick_params(labelbottom=True)
    figure.supxlabel(theme.short(plane.names[0], 60))
    figure.supylabel(theme.short(plane.names[1], 32))
    theme.legend(figure, handles, plane.classes)
