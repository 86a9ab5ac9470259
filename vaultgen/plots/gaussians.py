"""Draws a class as the contours of a Gaussian, where its rows may not be shown."""

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.evaluation.inspection.aggregates import Gaussian
from vaultgen.plots.theme import Axes, Line2D

_KEY = "Rings lie 1 and 2 standard deviations from each mean. Fine detail is smoothed away."


def ellipse(mean: Floats, reach: Floats, correlation: float) -> Floats:
    """The x and y of an ellipse that reaches so far from the mean along each axis."""
    turn = np.linspace(0, 2 * np.pi, 73)
    unit = np.column_stack([np.cos(turn), np.cos(turn - np.arccos(correlation))])
    return np.asarray((mean + reach * unit).T)


def contours(axes: Axes, gaussian: Gaussian | None, colour: str, alpha: float = 1) -> Line2D:
    """Draws ellipses at one and two standard deviations. Returns the legend handle."""
    if gaussian:
        for reach, width in (1, 1.6), (2, 0.9):
            outline = ellipse(gaussian.mean, reach * gaussian.spread, gaussian.correlation)
            axes.fill(*outline, fc=(colour, 0.16 * alpha), ec=(colour, alpha), linewidth=width)
    return axes.plot([], [], color=colour, linewidth=1.6, label=_KEY)[0]
