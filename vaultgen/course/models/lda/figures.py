"""Projections on an axis, Fisher's ratio by angle, and LDA's view beside PCA's."""

from collections.abc import Sequence

import numpy as np

from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.plots import theme
from vaultgen.plots.boundaries import name_axes, scatter, shade
from vaultgen.plots.gaussians import contours
from vaultgen.plots.theme import ACCENT, CONTRAST, INK, PAPER, THIRD, Figure

from .compute import ANGLES, DIGITS, PAIR, Clouds, Reduction, Views, direction


def projections(
    figure: Figure, plane: Plane, views: Views, pair: tuple[int, int] = PAIR, samples: str = "Wines"
) -> None:
    grid = theme.panels(figure, 5.2, 2, 2, height_ratios=(3.2, 1), sharey="row")
    both = np.vstack(views.points)
    centre, middle = both.mean(axis=0), (both.min(axis=0) + both.max(axis=0)) / 2
    window = middle + np.ptp(both, axis=0).max() * np.array([[-0.55], [0.55]])
    # One scale for both histograms, so that their gaps and widths can be compared.
    reach = 0.55 * np.ptp(both @ direction(views.widest.angle))
    for at, (title, axis) in enumerate([("Fisher's axis", views.best), ("PCA's", views.widest)]):
        above, below, unit = grid[at], grid[at + 2], direction(axis.angle)
        along = both @ unit
        handles, edges = [], (along.min() + along.max()) / 2 + np.linspace(-reach, reach, 41)
        for label, points, mean in zip(pair, views.points, axis.means, strict=True):
            colour, marker = theme.class_colour(label), theme.class_marker(label)
            feet = centre + np.outer((points - centre) @ unit, unit)
            drops = np.stack([points, feet, np.full_like(points, np.nan)], axis=1)
            above.plot(*drops.reshape(-1, 2).T, color=colour, linewidth=0.5, alpha=0.45)
            handles += above.plot(*points.T, marker, color=colour, ms=4.4, mec=PAPER, mew=0.3)
            counts = np.histogram(points @ unit, edges)[0]
            below.stairs(counts, edges, fill=True, color=colour, alpha=0.55, linewidth=0)
            below.axvline(mean, color=colour, linewidth=1.2)
        handles.append(above.axline(tuple(centre), tuple(centre + unit), color=INK, linewidth=1.3))
        above.set(title=f"{title}: {axis.angle:z.0f}°".replace("-", "−"), xlabel=plane.names[0])
        above.set(xlim=window[:, 0], ylim=window[:, 1], aspect="equal")
        above.locator_params(axis="x", nbins=3)
        below.set(xlabel="Position along the axis", xlim=edges[[0, -1]])
        below.locator_params(nbins=4, integer=True)
    grid[0].set(ylabel=plane.names[1])
    grid[2].set(ylabel=samples)
    theme.legend(figure, handles, [*(plane.classes[label] for label in pair), "axis"])


def ratio_by_angle(figure: Figure, views: Views) -> None:
    (axes,) = theme.panels(figure, 2.7)
    axes.plot(ANGLES, views.ratios, color=INK, linewidth=1.5)
    marks = (views.best, "o", ACCENT), (views.joining, "s", CONTRAST), (views.widest, "D", THIRD)
    handles = [
        axes.plot(axis.angle, axis.ratio, marker, color=colour, ms=8, clip_on=False)[0]
        for axis, marker, colour in marks
    ]
    axes.set(xlabel="Angle of the axis, in degrees", ylabel="Fisher's ratio J")
    axes.set(xlim=(-90, 90), xticks=range(-90, 91, 45), ylim=(0, 1.1 * views.best.ratio))
    axes.locator_params(axis="y", nbins=4)
    theme.legend(figure, handles, ["Fisher's axis", "from centre to centre", "PCA's axis"])


def beside_qda(figure: Figure, plane: Plane, models: Sequence[Clouds]) -> None:
    grid = theme.panels(figure, 3.5, 2)
    titles = "LDA: one shape for all", "QDA: a shape for each"
    for axes, title, (gaussians, regions) in zip(grid, titles, models, strict=True):
        shade(axes, plane, regions)
        for class_id, gaussian in zip(plane.class_ids, gaussians, strict=True):
            contours(axes, gaussian, theme.class_colour(class_id))
        handles = scatter(axes, plane, size=2.6)
        name_axes(axes, plane)
        axes.set_title(title)
    theme.legend(figure, handles, plane.classes)


def beside_pca(figure: Figure, reductions: Sequence[Reduction]) -> None:
    grid = theme.panels(figure, 3.5, 2)
    for axes, name, (y, points, _) in zip(grid, ("LDA", "PCA"), reductions, strict=True):
        handles = []
        for digit in DIGITS:
            colour, marker = theme.class_colour(digit), theme.class_marker(digit)
            handles += axes.plot(*points[y == digit].T, marker, color=colour, ms=5, mew=0)
        axes.set(title=name, xlabel=f"{name}'s first axis", ylabel=f"{name}'s second axis")
        axes.locator_params(nbins=4)
    theme.legend(figure, handles, [str(digit) for digit in DIGITS])
