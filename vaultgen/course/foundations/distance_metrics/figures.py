"""What each metric means by near. One standard deviation is equally long on both axes."""

import math
from collections.abc import Mapping, Sequence

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.plots import theme
from vaultgen.plots.boundaries import fill_above_zero, mark_query, name_axes, scatter, shade
from vaultgen.plots.theme import CONTRAST, INK, MUTED, PAPER, REST, Axes, Figure

from .compute import NAMED, ORDERS, Instrument, Neighbourhood
from .formulas import minkowski

# Far from the first classes' colours, among which they are drawn.
_COLOURS = {1: CONTRAST, 2: INK, math.inf: "#aa66cc"}
_ORIGIN = np.zeros(2)


def order_name(p: float) -> str:
    order = "p = ∞" if p == math.inf else f"p = {p:g}"
    return f"{NAMED[p]}, {order}" if p in NAMED else order


def paths(figure: Figure, plane: Plane, ends: Floats, gaps: Floats) -> None:
    """Routes between two points that lie `gaps` apart, and their distance at every order."""
    axes, line = theme.panels(figure, 3.8, 2, width_ratios=[1.1, 1])
    handles = scatter(axes, plane, size=4.5, alpha=0.4)
    (ax, ay), (bx, by) = ends
    longest = ([ax, bx], [ay, ay]) if gaps[0] >= gaps[1] else ([bx, bx], [ay, by])
    axes.plot(*longest, color=_COLOURS[math.inf], linewidth=9, alpha=0.45, solid_capstyle="butt")
    axes.plot([ax, bx, bx], [ay, ay, by], color=_COLOURS[1], linewidth=2.2)
    axes.plot([ax, bx], [ay, by], color=_COLOURS[2], linewidth=2.2)
    axes.plot(*ends.T, "o", color=INK, ms=15, mec=PAPER)
    for letter, (x, y) in zip("ab", ends, strict=True):
        axes.text(x, y, letter, color=PAPER, ha="center", va="center_baseline", weight="bold")
    _window(axes, ends.mean(axis=0), 1.9 * plane.spread)
    name_axes(axes, plane, 32)
    axes.set_title("Three ways from a to b")

    orders = np.geomspace(1, 16, 60)
    line.plot(np.log2(orders), [minkowski(gaps, _ORIGIN, p) for p in orders], color=REST)
    line.axhline(gaps.max(), color=_COLOURS[math.inf], linewidth=1.4, linestyle=(0, (4, 2)))
    for p, name in NAMED.items():
        x, y = math.log2(p) if p < math.inf else 0, float(minkowski(gaps, _ORIGIN, p))
        if p < math.inf:
            line.plot(x, y, "o", color=_COLOURS[p], ms=8, mec=PAPER)
        offset = (8, 3) if p < math.inf else (0, -13)
        words = f"{name}: {y:.2f}"
        line.annotate(words, (x, y), offset, textcoords="offset points", color=_COLOURS[p])
    line.set_xticks(range(5), [str(2**power) for power in range(5)])
    line.set(xlabel="Order p", ylabel="Distance (standard deviations)", title="The distance by p")
    line.margins(y=0.14)
    line.locator_params(axis="y", nbins=5)
    theme.legend(figure, handles, plane.classes)


def unit_balls(figure: Figure, orders: Sequence[float]) -> None:
    (axes,) = theme.panels(figure, 1.85)
    for at, p in enumerate(orders):
        centre, colour = 2.75 * at, _COLOURS.get(p, REST)
        _ball(axes, p, np.array([centre, 0]), np.ones(2), colour)
        cross = [centre - 1.2, centre + 1.2, np.nan, centre, centre], [0, 0, np.nan, -1.2, 1.2]
        axes.plot(*cross, color=MUTED, linewidth=0.6)
        axes.plot(centre, 0, "o", color=INK, ms=4)
        axes.text(centre + 1.06, -0.08, "1", color=MUTED, va="top", fontsize=8)
        axes.text(centre + 0.07, 1.05, "1", color=MUTED, va="bottom", fontsize=8)
        axes.text(centre, -1.4, "\n".join(order_name(p).split(", ")[::-1]), ha="center", va="top")
    axes.set(aspect=1, xlim=(-1.35, 2.75 * len(orders) - 1.4), ylim=(-2.1, 1.35))
    axes.set_axis_off()


def neighbour_balls(figure: Figure, plane: Plane, around: Neighbourhood) -> None:
    grid = theme.panels(figure, 3.6, 3, sharex=True, sharey=True)
    train, query = plane.data.train, around.query
    spread = train.X.std(axis=0)
    for axes, ball in zip(grid, around.balls, strict=True):
        _ball(axes, ball.p, query, ball.radius * spread, _COLOURS[ball.p])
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
        _window(axes, query, reach * spread, ticks=3)
    grid[0].set_ylabel(theme.short(plane.names[1], 26))
    grid[1].set_xlabel(theme.short(plane.names[0], 60))
    theme.legend(figure, [*handles, star], [*plane.classes, "query"])


def boundaries_by_order(figure: Figure, plane: Plane, regions: Sequence[Ints]) -> None:
    """The regions of each of NAMED, and where they differ."""
    *each, last = grid = theme.panels(figure, 5.9, 2, 2, sharex=True, sharey=True)
    for axes, p, own in zip(each, NAMED, regions, strict=True):
        shade(axes, plane, own)
        handles = scatter(axes, plane, size=4)
        axes.set_title(order_name(p))
    differ = np.ptp(regions, axis=0) > 0
    fill_above_zero(last, plane, differ - 0.5, fc=(CONTRAST, 0.75), ec="none")
    scatter(last, plane, size=3)
    last.set_title("Where they disagree")
    grid[0].locator_params(nbins=5)
    figure.supxlabel(theme.short(plane.names[0], 60))
    figure.supylabel(theme.short(plane.names[1], 60))
    theme.legend(figure, handles, plane.classes)


def scores_by_order(figure: Figure, instruments: Mapping[str, Instrument]) -> None:
    grid = theme.panels(figure, 3.7, 3, 2, sharey="row", height_ratios=[1, 1.5])
    colours = [_COLOURS.get(p, REST) for p in ORDERS]
    for top, axes, (name, found) in zip(grid[:3], grid[3:], instruments.items(), strict=True):
        top.vlines(range(len(found.errors)), 0, found.errors, color=MUTED, linewidth=1.5)
        top.set(title=name, xticks=[], ylim=(-5, 5), yticks=[-4, -2, 0, 2, 4])
        top.grid(axis="y")
        top.spines["bottom"].set_position("zero")
        bars = axes.barh(range(len(ORDERS)), found.accuracies, 0.65, color=colours, alpha=0.35)
        bars[int(found.accuracies.argmax())].set_alpha(1)
        axes.bar_label(bars, fmt="{:.0%}", padding=3)
        axes.set(xlim=(0, 1.2), xticks=[], ylim=(len(ORDERS) - 0.5, -0.5), xlabel="Named rightly")
        axes.set_yticks(range(len(ORDERS)), [order_name(p) for p in ORDERS])
        axes.tick_params(axis="y", length=0, labelcolor=INK)
        axes.spines["bottom"].set_visible(False)
    grid[0].set_ylabel("Error")


def _ball(axes: Axes, p: float, centre: Floats, radii: Floats, colour: str) -> None:
    angles = np.linspace(0, 2 * np.pi, 97)  # Through all eight corners.
    rays = np.column_stack([np.cos(angles), np.sin(angles)])
    x, y = (centre + radii * rays / minkowski(rays, _ORIGIN, p)[:, None]).T
    axes.fill(x, y, facecolor=colour, edgecolor="none", alpha=0.12)
    axes.plot(x, y, color=colour, linewidth=1.6)


def _window(axes: Axes, centre: Floats, reach: Floats, ticks: int = 5) -> None:
    (left, bottom), (right, top) = centre - reach, centre + reach
    axes.set(xlim=(left, right), ylim=(bottom, top), box_aspect=1)
    axes.locator_params(nbins=ticks)
