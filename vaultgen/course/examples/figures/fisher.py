"""Two classes, projected on Fisher's axis and on PCA's."""

import numpy as np

from vaultgen.course.examples.fisher import PAIR, Views, direction
from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.plots import theme
from vaultgen.plots.theme import INK, PAPER, Figure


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
