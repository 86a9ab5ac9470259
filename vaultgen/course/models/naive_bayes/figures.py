"""The bell curves of naive Bayes, and the correlations that it ignores."""

from collections.abc import Sequence

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.plots import theme
from vaultgen.plots.boundaries import View
from vaultgen.plots.confusion import heatmap
from vaultgen.plots.images import mosaic
from vaultgen.plots.theme import ACCENT, CONTRAST, INK, Figure

from .compute import WITNESS, Bells, Stroke
from .formulas import density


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


def one_stroke(figure: Figure, stroke: Stroke) -> None:
    from matplotlib.patches import Patch

    ones, links = theme.panels(figure, 3, 2, width_ratios=(2, 1))
    images, columns = np.concatenate([stroke.inked, stroke.blank]), len(stroke.inked)
    mosaic(ones, images, columns, images.max())
    ones.set_yticks([0, 1], ["inked", "blank"], color=INK)
    ones.set_title("Eight 1s")
    # A tile is eight pixels and a gap.
    down, across = (np.array(WITNESS) + 0.5) / 9 - 0.5
    rows, places = np.divmod(range(len(images)), columns)
    ring = {"mfc": "none", "mec": theme.THIRD, "mew": 1.8}
    (witness,) = ones.plot(places + across, rows + down, "o", ms=10, **ring)  # type: ignore[arg-type]
    colours = np.where(stroke.correlations < 0, CONTRAST, ACCENT)
    heatmap(links, np.abs(stroke.correlations), colours)
    links.plot(*WITNESS[::-1], "o", ms=16, **ring)  # type: ignore[arg-type]
    links.set(title="Among all the 1s", xticks=[], yticks=[], aspect="equal")
    swatches = [Patch(color=colour, alpha=0.75) for colour in (ACCENT, CONTRAST)]
    labels = ["one pixel", "inked when it is", "inked when it is not"]
    theme.legend(figure, [witness, *swatches], labels)
