"""Invented points for worked examples: round numbers, among the data but not taken from them."""

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.evaluation.inspection.plane import Plane

_STEPS = 24
_UNDECIDED = 0.75


def round_points(plane: Plane) -> Floats:
    """A grid over the bulk of the plane's rows."""
    sides = []
    for values in plane.data.train.X.T:
        decimals = 1 - int(np.round(np.log10(values.std())))
        low, high = np.quantile(values, [0.05, 0.95])
        steps = np.linspace(low, high, _STEPS)
        sides.append(np.unique([round(float(step), decimals) + 0.0 for step in steps]))
    return np.stack(np.meshgrid(*sides), axis=-1).reshape(-1, 2)


def distances(plane: Plane, points: Floats) -> Floats:
    """The distance from each point to each training row, in standard deviations."""
    X = plane.data.train.X
    return np.asarray(np.linalg.norm((points[:, None] - X) / X.std(axis=0), axis=2))


def most_telling(plane: Plane, points: Floats, confidence: Floats) -> int:
    """The position of a point near the data at which a model is about 75% sure."""
    remoteness = np.maximum(distances(plane, points).min(axis=1) - 0.25, 0)
    return int(np.argmin(np.abs(confidence - _UNDECIDED) + remoteness))
