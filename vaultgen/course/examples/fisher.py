"""Two classes on Fisher's axis, and on PCA's."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.evaluation.formulas import best_axis, fisher_ratio, scatter_of
from vaultgen.evaluation.inspection.plane import Plane

PAIR = (0, 2)  # Barolo and Barbera.
ANGLES = np.arange(-90, 91)


class Projection(NamedTuple):
    """Two classes on one axis."""

    angle: float  # Degrees anticlockwise from the first feature, from -90 to 90.
    means: tuple[float, float]
    scatters: tuple[float, float]
    ratio: float


class Views(NamedTuple):
    # In their own units: PCA's axis for any two standardised features is a diagonal.
    points: tuple[Floats, Floats]
    best: Projection
    widest: Projection  # The first principal component.
    joining: Projection  # From one centre to the other.
    ratios: Floats  # At each of ANGLES.


def direction(angle: Floats | Ints | float) -> Floats:
    return np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])


def compare_axes(plane: Plane, pair: tuple[int, int] = PAIR) -> Views:
    first, second = (plane.data.train.X[plane.data.train.y == at] for at in pair)

    def along(axis: Floats) -> Projection:
        angle = float((np.degrees(np.arctan2(axis[1], axis[0])) + 90) % 180 - 90)
        a, b = first @ direction(angle), second @ direction(angle)
        means, scatters = (a.mean(), b.mean()), (float(scatter_of(a)), float(scatter_of(b)))
        return Projection(angle, means, scatters, float(fisher_ratio(a, b)))

    return Views(
        (first, second),
        along(best_axis(first, second)),
        along(np.linalg.eigh(np.cov(np.vstack([first, second]).T))[1][:, -1]),
        along(first.mean(axis=0) - second.mean(axis=0)),
        fisher_ratio(first @ direction(ANGLES), second @ direction(ANGLES)),
    )
