"""A class as contours, where its rows may not be shown."""

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.evaluation.inspection.sketch import Cloud
from vaultgen.plots.theme import Axes, Line2D

_KEY = "Rings lie 1 and 2 standard deviations from each mean. Fine detail is smoothed away."


def ellipse(mean: Floats, reach: Floats, correlation: float) -> Floats:
    turn = np.linspace(0, 2 * np.pi, 73)
    unit = np.column_stack([np.cos(turn), np.cos(turn - np.arccos(correlation))])
    return np.asarray((mean + reach * unit).T)


def contours(axes: Axes, cloud: Cloud | None, colour: str, alpha: float = 1) -> Line2D:
    """At one and at two standard deviations. Gives the legend handle."""
    if cloud:
        for reach, width in (1, 1.6), (2, 0.9):
            outline = ellipse(cloud.mean, reach * cloud.spread, cloud.correlation)
            axes.fill(*outline, fc=(colour, 0.16 * alpha), ec=(colour, alpha), linewidth=width)
    return axes.plot([], [], color=colour, linewidth=1.6, label=_KEY)[0]
