"""The routes between two points, and the balls around a query."""

import math

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.course.examples.distances import NAMED, Neighbourhood
from vaultgen.course.examples.formulas import minkowski
from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.plots import theme
from vaultgen.plots.boundaries import mark_query, name_axes, scatter
from vaultgen.plots.theme import CONTRAST, INK, MUTED, PAPER, REST, Axes, Figure

# Far from the first classes' colours, among which they are drawn.
COLOURS = {1: CONTRAST, 2: INK, math.inf: "#aa66cc"}
ORIGIN = np.zeros(2)


def order_name(p: float) -> str:
    order = "p = ∞" if p == math.inf else f"p = {p:g}"
    return f"{NAMED[p]}, {order}" if p in NAMED else order


def paths(figure: Figure, plane: Plane, ends: Floats, gaps: Floats) -> None:
    """Routes between two points that lie `gaps` apart, and their distance at every order."""
    axes, line = theme.panels(figure, 3.8, 2, width_ratios=[1.1, 1])
    handles = scatter(axes, plane, size=4.5, alpha=0.4)
    (ax, ay), (bx, by) = ends
    longest = ([ax, bx], [ay, ay]) if gaps[0] >= gaps[1] else ([bx, bx], [ay, by])
    axes.plot(*longest, color=COLOURS[math.inf], linewidth=9, alpha=0.45, solid_capstyle="butt")
    axes.plot([ax, bx, bx], [ay, ay, by], color=COLOURS[1], linewidth=2.2)
    axes.plot([ax, bx], [ay, by], color=COLOURS[2], linewidth=2.2)
    axes.plot(*ends.T, "o", color=INK, ms=15, mec=PAPER)
    for letter, (x, y) in zip("ab", ends, strict=True):
        axes.text(x, y, letter, color=PAPER, ha="center", va="center_baseline", weight="bold")
    set_window(axes, ends.mean(axis=0), 1.9 * plane.spread)
    name_axes(axes, plane, 32)
    axes.set_title("Three ways from a to b")

    orders = np.geomspace(1, 16, 60)
    line.plot(np.log2(orders), [minkowski(gaps, ORIGIN, p) for p in orders], color=REST)
    line.axhline(gaps.max(), color=COLOURS[math.inf], linewidth=1.4, linestyle=(0, (4, 2)))
    for p, name in NAMED.items():
        x, y = math.log2(p) if p < math.inf else 0, float(minkowski(gaps, ORIGIN, p))
        if p < math.inf:
            line.plot(x, y, "o", color=COLOURS[p], ms=8, mec=PAPER)
        offset = (8, 3) if p < math.inf else (0, -13)
        words = f"{name}: {y:.2f}"
        line.annotate(words, (x, y), offset, textcoords="offset points", color=COLOURS[p])
    line.set_xticks(range(5), [str(2**power) for power in range(5)])
    line.set(xlabel="Order p", ylabel="Distance (standard deviations)", title="The distance by p")
    line.margins(y=0.14)
    line.locator_params(axis="y", nbins=5)
    theme.legend(figure, handles, plane.classes)


def neighbour_balls(figure: Figure, plane: Plane, around: Neighbourhood) -> None:
    grid = theme.panels(figure, 3.6, 3, sharex=True, sharey=True)
    train, query = plane.data.train, around.query
    spread = train.X.std(axis=0)
    for axes, ball in zip(grid, around.balls, strict=True):
        draw_ball(axes, ball.p, query, ball.radius * spread, COLOURS[ball.p])
        handles = scatter(axes, plane, size=5.5, alpha=0.55)
        for (x, y), label in zip(train.X[ball.rows], train.y[ball.rows], strict=True):
            class_id = plane.class_ids[label]
            axes.plot([query[0], x], [query[1], y], color=MUTED, linewidth=0.8)
            axes.plot(
                x,
                y,
                theme.class_marker(class_id),
                color=theme.class_colour(class_id),
                ms=8,
                mec=INK,
            )
        star = mark_query(axes, query)
        vote = f"{ball.votes[ball.winner]} of {len(ball.rows)} say {plane.classes[ball.winner]}"
        axes.set_title(f"{order_name(ball.p)}\n{vote}", fontsize=9.5)
    reach = 1.3 * max(ball.radius for ball in around.balls) or 1
    for axes in grid:
        set_window(axes, query, reach * spread, ticks=3)
    grid[0].set_ylabel(theme.short(plane.names[1], 26))
    grid[1].set_xlabel(theme.short(plane.names[0], 60))
    theme.legend(figure, [*handles, star], [*plane.classes, "query"])


def draw_ball(axes: Axes, p: float, centre: Floats, radii: Floats, colour: str) -> None:
    angles = np.linspace(0, 2 * np.pi, 97)  # Through all eight corners.
    rays = np.column_stack([np.cos(angles), np.sin(angles)])
    x, y = (centre + radii * rays / minkowski(rays, ORIGIN, p)[:, None]).T
    axes.fill(x, y, facecolor=colour, edgecolor="none", alpha=0.12)
    axes.plot(x, y, color=colour, linewidth=1.6)


def set_window(axes: Axes, centre: Floats, reach: Floats, ticks: int = 5) -> None:
    (left, bottom), (right, top) = centre - reach, centre + reach
    axes.set(xlim=(left, right), ylim=(bottom, top), box_aspect=1)
    axes.locator_params(nbins=ticks)
