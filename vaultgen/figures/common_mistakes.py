"""Features that are independent in each class, and correlated over all."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.figures.boundaries import name_axes, scatter
from vaultgen.figures.theme import INK, class_colour, legend, panels
from vaultgen.training.plane import Plane

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def upright_and_tilted(figure: Figure, plane: Plane, correlation: float) -> None:
    """The ellipse that naive Bayes fits to each class, and that of all its classes together."""
    (axes,) = panels(figure, 3.7)
    train = plane.data.train
    handles = scatter(axes, plane, size=4.5, alpha=0.55)
    for at, class_id in enumerate(plane.class_ids):
        outline, colour = _ellipse(train.X[train.y == at], 0), class_colour(class_id)
        axes.fill(*outline, facecolor=colour, edgecolor="none", alpha=0.1)
        axes.plot(*outline, color=colour, linewidth=1.6)
    handles += axes.plot(*_ellipse(train.X, correlation), "--", color=INK, linewidth=1.4)
    axes.autoscale()
    name_axes(axes, plane)
    axes.locator_params(nbins=5)
    legend(figure, handles, [*plane.data.classes, "all classes"])


def _ellipse(X: Floats, correlation: float) -> Floats:
    """Reaches two standard deviations from the mean along each feature."""
    turn = np.linspace(0, 2 * np.pi, 73)
    unit = np.column_stack([np.cos(turn), np.cos(turn - np.arccos(correlation))])
    return np.asarray((X.mean(axis=0) + 2 * X.std(axis=0) * unit).T)
