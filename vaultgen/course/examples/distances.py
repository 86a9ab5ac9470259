"""A pair of points, and a query whose neighbours depend on the metric."""

import math
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.course.examples.formulas import minkowski
from vaultgen.course.examples.neighbours import NEIGHBOURS, rounded
from vaultgen.evaluation.inspection.plane import Plane

NAMED = {1: "Manhattan", 2: "Euclidean", math.inf: "Chebyshev"}
_HALF_WAY = np.array([[1.1, 0.75], [1.1, -0.75]])  # Unequal gaps keep the three distances apart.
_CANDIDATES = 24  # Along each feature.


class Ball(NamedTuple):
    """The smallest ball around a query that holds its nearest neighbours."""

    p: float
    radius: float
    rows: Ints
    votes: Ints  # For each class.

    @property
    def winner(self) -> int:
        return int(self.votes.argmax())


class Neighbourhood(NamedTuple):
    query: Floats
    balls: tuple[Ball, ...]  # In the order of NAMED.

    @property
    def shared(self) -> int:
        """How many neighbours all the metrics agree on."""
        return len(set.intersection(*(set(ball.rows.tolist()) for ball in self.balls)))


def pair(plane: Plane) -> Floats:
    """Two rows on opposite sides of the mean."""
    X = plane.data.train.X
    mean, spread = X.mean(axis=0), X.std(axis=0)
    ends = mean + np.stack([-_HALF_WAY, _HALF_WAY], axis=1) * spread
    gaps = minkowski(ends[:, :, None] / spread, X / spread, 2)
    diagonal = gaps.min(axis=2).sum(axis=1).argmin()
    return np.asarray(X[gaps[diagonal].argmin(axis=1)])


def contested(plane: Plane) -> Neighbourhood:
    """An invented point whose neighbours, and if possible whose vote, depend on the metric."""
    train, classes = plane.data.train, len(plane.class_ids)
    spread = train.X.std(axis=0)
    x, y = (train.X.mean(axis=0) + np.linspace(-1.4, 1.4, _CANDIDATES)[:, None] * spread).T
    queries = rounded(np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2), spread)
    distances = np.stack([minkowski(queries[:, None] / spread, train.X / spread, p) for p in NAMED])
    order = distances.argsort(axis=2, kind="stable")[..., : NEIGHBOURS + 1]
    near = np.take_along_axis(distances, order, axis=2)
    rows, radii = order[..., :NEIGHBOURS], near[..., NEIGHBOURS - 1]
    votes = np.eye(classes, dtype=int)[train.y[rows]].sum(axis=2)

    # A clear picture has no point under the query, no tie for the last place and no tied vote.
    clear = (near[..., 0] > 0.2 * radii) & (near[..., NEIGHBOURS] > 1.01 * radii)
    clear &= (votes == votes.max(axis=2, keepdims=True)).sum(axis=2) == 1
    disputed = np.ptp(votes.argmax(axis=2), axis=0) > 0
    variety = (np.diff(np.sort(np.hstack(list(rows)), axis=1), axis=1) > 0).sum(axis=1)
    best = np.lexsort((radii.max(axis=0) - 0.2 * variety, ~disputed, ~clear.all(axis=0)))[0]
    balls = (
        Ball(p, float(radii[at, best]), rows[at, best], votes[at, best])
        for at, p in enumerate(NAMED)
    )
    return Neighbourhood(queries[best], tuple(balls))
