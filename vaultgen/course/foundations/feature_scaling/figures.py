"""Two features of unequal spread, as a distance sees them; and grain that scaling magnifies."""

from dataclasses import replace

import numpy as np

from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.plots.boundaries import scatter
from vaultgen.plots.images import mosaic
from vaultgen.plots.theme import Figure, legend, panels, short

from .compute import Scans
from .formulas import standardise


def true_to_scale(figure: Figure, plane: Plane) -> None:
    """Before and after standardising, with one unit equally long on both axes."""
    before, after = panels(figure, 3.7, 2)
    views = (
        (before, plane, "In their own units", ""),
        (after, _standardised(plane), "Standardised", ", z"),
    )
    for axes, shown, title, unit in views:
        handles = scatter(axes, shown, size=4.5)
        left, right, bottom, top = shown.extent
        x, y, reach = (left + right) / 2, (bottom + top) / 2, max(right - left, top - bottom) / 2
        axes.set(xlim=(x - reach, x + reach), ylim=(y - reach, y + reach), box_aspect=1)
        across, up = (short(name, 28) + unit for name in plane.names)
        axes.set(xlabel=across, ylabel=up, title=title)
        axes.locator_params(nbins=4)
    legend(figure, handles, plane.classes)


def grain(figure: Figure, scans: Scans) -> None:
    views = {"As scanned": scans.plain, "Each pixel standardised": scans.standardised}
    for axes, (title, images) in zip(panels(figure, 3.7, 2), views.items(), strict=True):
        low, high = np.quantile(images, [0.02, 0.98])
        mosaic(axes, images - low, 2, high - low)
        axes.set_title(title)


def _standardised(plane: Plane) -> Plane:
    train = replace(plane.data.train, X=standardise(plane.data.train.X, plane.data.train.X))
    return replace(plane, data=replace(plane.data, train=train))
