"""The points on the two sides of a boundary."""

from vaultgen.course.examples.two_sides import Sides
from vaultgen.plots.theme import PAPER, REST, Axes, Line2D, class_colour, class_marker


def draw_sides(axes: Axes, sides: Sides, size: float) -> list[Line2D]:
    """Draws and frames them. Gives one legend handle a side."""
    handles = []
    for sign, at in zip((-1, 1), sides.class_ids, strict=True):
        colour, marker = (REST, "o") if at is None else (class_colour(at), class_marker(at))
        points = sides.points[sides.y == sign].T
        handles += axes.plot(*points, marker, color=colour, ms=size, mec=PAPER, mew=0.3)
    axes.set(xlim=sides.corners[:, 0], ylim=sides.corners[:, 1])
    axes.locator_params(nbins=4)
    return handles


def axis_names(sides: Sides) -> list[str]:
    return [f"{name}, standardised" for name in sides.features]
