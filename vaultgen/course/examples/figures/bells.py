"""Fitted bell curves over each class's histogram."""

from collections.abc import Sequence

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.course.examples.bells import Bells
from vaultgen.course.examples.formulas import density
from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.plots import theme
from vaultgen.plots.boundaries import View
from vaultgen.plots.theme import INK, Figure


def bell_curves(figure: Figure, plane: Plane, bells: Bells) -> None:
    train, histograms = plane.data.train, []
    for column, values in enumerate(train.X.T):
        edges = np.linspace(plane.extent[2 * column], plane.extent[2 * column + 1], 25)
        groups = (values[train.y == at] for at in range(len(plane.class_ids)))
        heights = [np.histogram(each, edges, density=True)[0] for each in groups]
        histograms.append((edges, np.array(heights)))
    bells_over(figure, plane, histograms, bells)


def bells_over(
    figure: Figure, plane: View, histograms: Sequence[tuple[Floats, Floats]], bells: Bells
) -> None:
    """Each feature's histogram is its edges, and the densities of each class."""
    for column, axes in enumerate(theme.panels(figure, 3.3 + 0.2 * (len(plane.class_ids) // 4), 2)):
        low, high = plane.extent[2 * column : 2 * column + 2]
        along, (edges, densities) = np.linspace(low, high, 160), histograms[column]
        query = axes.axvline(bells.query[column], color=INK, linewidth=1, linestyle="--")
        handles, tallest = [], 0.0
        for at, class_id in enumerate(plane.class_ids):
            colour = theme.class_colour(class_id)
            heights = densities[at]
            tallest = max(tallest, heights.max())
            axes.stairs(heights, edges, fill=True, color=colour, alpha=0.22, linewidth=0)
            bell = density(along, bells.means[at, column], bells.deviations[at, column])
            axes.plot(along, bell, color=colour)
            point = bells.query[column], bells.likelihoods[at, column]
            handles += axes.plot(
                *point, color=colour, marker=theme.class_marker(class_id), zorder=3
            )
        # A class with a single value has a spike, which must not flatten the others.
        axes.set(xlim=(low, high), ylim=(0, min(axes.get_ylim()[1], 1.5 * tallest)))
        axes.set(xlabel=theme.short(plane.names[column], 36), ylabel="Density")
        axes.locator_params(nbins=5)
    theme.legend(figure, [*handles, query], [*plane.classes, "query"])
