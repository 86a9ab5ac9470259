"""What each metric means by near. One standard deviation is equally long on both axes."""

from collections.abc import Mapping, Sequence

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.course.examples.distances import NAMED
from vaultgen.course.examples.figures.distances import (
    COLOURS,
    draw_ball,
    order_name,
)
from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.plots import theme
from vaultgen.plots.boundaries import fill_above_zero, scatter, shade
from vaultgen.plots.theme import CONTRAST, INK, MUTED, REST, Figure

from .compute import ORDERS, Instrument


def unit_balls(figure: Figure, orders: Sequence[float]) -> None:
    (axes,) = theme.panels(figure, 1.85)
    for at, p in enumerate(orders):
        centre, colour = 2.75 * at, COLOURS.get(p, REST)
        draw_ball(axes, p, np.array([centre, 0]), np.ones(2), colour)
        cross = [centre - 1.2, centre + 1.2, np.nan, centre, centre], [0, 0, np.nan, -1.2, 1.2]
        axes.plot(*cross, color=MUTED, linewidth=0.6)
        axes.plot(centre, 0, "o", color=INK, ms=4)
        axes.text(centre + 1.06, -0.08, "1", color=MUTED, va="top", fontsize=8)
        axes.text(centre + 0.07, 1.05, "1", color=MUTED, va="bottom", fontsize=8)
        axes.text(centre, -1.4, "\n".join(order_name(p).split(", ")[::-1]), ha="center", va="top")
    axes.set(aspect=1, xlim=(-1.35, 2.75 * len(orders) - 1.4), ylim=(-2.1, 1.35))
    axes.set_axis_off()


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
    colours = [COLOURS.get(p, REST) for p in ORDERS]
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
