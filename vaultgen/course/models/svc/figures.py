from collections.abc import Sequence

import numpy as np

from vaultgen.course.examples.figures.two_sides import axis_names, draw_sides
from vaultgen.course.examples.two_sides import Sides
from vaultgen.plots.theme import INK, MUTED, Figure, class_colour, legend, panels

from .compute import Bend, Street


def margins(figure: Figure, sides: Sides, streets: Sequence[Street]) -> None:
    grid, (across, up) = panels(figure, 3.9, len(streets), sharey=True), axis_names(sides)
    # The score is linear, so its values at the corners give its contours exactly.
    x, y = np.meshgrid(*sides.corners.T)
    for axes, street in zip(grid, streets, strict=True):
        scores = street.weights[0] * x + street.weights[1] * y + street.intercept
        axes.contourf(x, y, scores, [-1, 1], colors=[MUTED], alpha=0.18)
        axes.contour(x, y, scores, [0], colors=[INK], linewidths=1.3)
        handles = draw_sides(axes, sides, 4.5)
        ringed = sides.points[street.support].T
        handles += axes.plot(*ringed, "o", ms=8.5, mfc="none", mec=INK, mew=0.6)
        axes.set(title=f"C = {street.C:g}", xlabel=across, aspect="equal")
    grid[0].set_ylabel(up)
    legend(figure, handles, [*sides.names, "support vector"])


def kernels(figure: Figure, sides: Sides, bends: Sequence[Bend]) -> None:
    grid, (across, up) = panels(figure, 3.2, len(bends), sharey=True), axis_names(sides)
    low, high = sides.corners
    x, y = np.linspace(low, high, len(bends[0].scores)).T
    colour = class_colour(sides.class_ids[1])
    for axes, bend in zip(grid, bends, strict=True):
        axes.contourf(x, y, bend.scores, [0, np.inf], colors=[colour], alpha=0.2)
        axes.contour(x, y, bend.scores, [0], colors=[INK], linewidths=1)
        handles = draw_sides(axes, sides, 3.6)
        axes.set_title(f"RBF, gamma = {bend.gamma:g}" if bend.gamma else "Straight")
    figure.supxlabel(across)
    grid[0].set_ylabel(up)
    legend(figure, handles, sides.names)
