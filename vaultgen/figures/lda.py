"""Projections on an axis, Fisher's ratio by angle, and LDA's view beside PCA's."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.figures.theme import (
    ACCENT,
    CONTRAST,
    INK,
    PAPER,
    REST,
    THIRD,
    class_colour,
    class_marker,
    legend,
    panels,
    short,
)
from vaultgen.training.lda import Fisher, Reduction, direction
from vaultgen.training.plane import Plane

if TYPE_CHECKING:
    from matplotlib.figure import Figure

NAMED_CLASSES = 10
DRAWN_ROWS = 400


def projections(figure: Figure, plane: Plane, fisher: Fisher) -> None:
    grid = panels(figure, 5.2, 2, 2, height_ratios=(3, 1), sharex="row", sharey="row")
    reach = 1.05 * np.linalg.norm(np.vstack(fisher.points), axis=1).max()
    edges, window = np.linspace(-reach, reach, 41), _square_around(fisher)
    for at, (axis, title) in enumerate(((fisher.best, "Best axis"), (fisher.across, "Across it"))):
        above, below, unit = grid[at], grid[at + 2], direction(axis.angle)
        handles = []
        for label, points, mean in zip(fisher.classes, fisher.points, axis.means, strict=True):
            colour, marker = (f(plane.class_ids[label]) for f in (class_colour, class_marker))
            feet = np.outer(points @ unit, unit)
            drops = np.stack([points, feet, np.full_like(points, np.nan)], axis=1).reshape(-1, 2)
            above.plot(*drops.T, color=colour, linewidth=0.5, alpha=0.45)
            handles += above.plot(*points.T, marker, color=colour, ms=4.4, mec=PAPER, mew=0.3)
            counts = np.histogram(points @ unit, edges)[0]
            below.stairs(counts, edges, fill=True, color=colour, alpha=0.55, linewidth=0)
            below.axvline(mean, color=colour, linewidth=1.2)
        handles.append(above.axline((0, 0), tuple(0.01 * unit), color=INK, linewidth=1.3))
        above.set(title=f"{title}: {axis.angle:z.0f}°")
        above.set(xlabel=f"{short(plane.names[0], 22)}, standardised")
        below.set(xlabel="Position along the axis")
        above.set(xlim=window[:, 0], ylim=window[:, 1], aspect="equal")
        above.locator_params(nbins=4)
        below.locator_params(nbins=4, integer=True)
    grid[0].set(ylabel=f"{short(plane.names[1], 22)}, standardised")
    grid[2].set(ylabel="Count")
    legend(figure, handles, [*(plane.data.classes[label] for label in fisher.classes), "axis"])


def _square_around(fisher: Fisher) -> Floats:
    """The low and high corners of a square that holds the points and where they land."""
    points = np.vstack(fisher.points)
    units = (direction(axis.angle) for axis in (fisher.best, fisher.across))
    drawn = np.vstack([points, *(np.outer(points @ unit, unit) for unit in units)])
    centre = (drawn.min(axis=0) + drawn.max(axis=0)) / 2
    return np.asarray(centre + np.ptp(drawn, axis=0).max() * np.array([[-0.55], [0.55]]))


def ratio_by_angle(figure: Figure, fisher: Fisher) -> None:
    (axes,) = panels(figure, 2.7)
    axes.plot(range(-90, 91), fisher.ratios, color=INK, linewidth=1.5)
    marks = (fisher.best, "o", ACCENT), (fisher.widest, "D", THIRD), (fisher.across, "s", CONTRAST)
    handles = [
        axes.plot(axis.angle, axis.ratio, marker, color=colour, ms=size, clip_on=False)[0]
        for (axis, marker, colour), size in zip(marks, (11, 6, 7), strict=True)
    ]
    axes.set(xlabel="Angle of the axis, in degrees", ylabel="Fisher's ratio J")
    axes.set(xlim=(-90, 90), xticks=range(-90, 91, 45), ylim=(0, 1.1 * fisher.best.ratio))
    axes.locator_params(axis="y", nbins=4)
    legend(figure, handles, ["LDA's axis", "PCA's axis", "across LDA's"])


def beside_pca(figure: Figure, reduction: Reduction, classes: Sequence[str]) -> None:
    drawn = np.linspace(0, len(reduction.y) - 1, min(len(reduction.y), DRAWN_ROWS)).astype(int)
    y = reduction.y[drawn]
    counts = np.bincount(y)
    named = np.sort(np.argsort(-counts, kind="stable")[: min(NAMED_CLASSES, (counts > 0).sum())])
    others = ~np.isin(y, named)
    views = {"LDA": reduction.by_lda[drawn], "PCA": reduction.by_pca[drawn]}
    grid = panels(figure, 3.6 + 0.2 * (len(named) // 4), 2)
    for axes, (name, points) in zip(grid, views.items(), strict=True):
        rest = axes.plot(*points[others].T, ".", color=REST, ms=3) if others.any() else []
        handles = [
            axes.plot(*points[y == at].T, class_marker(at), color=class_colour(at), ms=4, mew=0)[0]
            for at in named
        ]
        axes.set(title=name, xlabel=f"{name}'s first axis", ylabel=f"{name}'s second axis")
        axes.set(xlim=_bulk(points[:, 0]), ylim=_bulk(points[:, 1]))
        axes.locator_params(nbins=4)
    legend(figure, handles + rest, [classes[at] for at in named] + ["other classes"] * len(rest))


def _bulk(values: Floats) -> tuple[float, float]:
    """Limits for an axis that one far stray cannot stretch."""
    low, high = np.quantile(values, [0.02, 0.98])
    room = (high - low) or 1.0
    low, high = max(values.min(), low - 0.3 * room), min(values.max(), high + 0.3 * room)
    return low - 0.05 * room, high + 0.05 * room
