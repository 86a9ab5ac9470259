"""Two sides for a boundary to divide, on a plane's standardised features."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.evaluation.inspection.plane import Plane


class Sides(NamedTuple):
    """The points of a binary problem in a plane."""

    points: Floats  # Standardised.
    y: Floats  # +1 or -1.
    features: tuple[str, str]
    names: tuple[str, str]  # Of the negative side, then the positive one.
    class_ids: tuple[int | None, int]  # For their colours. None stands for all the other classes.

    @property
    def corners(self) -> Floats:
        """The lower left and upper right corners of their picture."""
        return np.array([self.points.min(axis=0) - 0.3, self.points.max(axis=0) + 0.3])


def sides_of(plane: Plane, positive: str, negative: str | None = None) -> Sides:
    """One class against another, or against the rest."""
    train, yes = plane.data.train, plane.classes.index(positive)
    no = plane.classes.index(negative) if negative else None
    if no is not None:
        train = train.take(np.isin(train.y, (no, yes)))
    return Sides(
        (train.X - train.X.mean(axis=0)) / train.X.std(axis=0),
        np.where(train.y == yes, 1.0, -1.0),
        plane.names,
        (negative or "the rest", positive),
        (None if no is None else plane.class_ids[no], plane.class_ids[yes]),
    )
