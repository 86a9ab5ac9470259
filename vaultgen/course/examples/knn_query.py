"""One query, its nearest neighbours and their vote."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.course.examples.formulas import vote
from vaultgen.course.examples.query_points import distances, round_points
from vaultgen.evaluation.inspection.plane import Plane


class Query(NamedTuple):
    point: Floats
    rows: Ints  # Its neighbours among the plane's training rows, nearest first.
    distances: Floats
    votes: Ints  # For each class.


def one_query(plane: Plane, k: int) -> Query:
    """An invented point whose neighbours are easy to see and, if possible, disagree."""
    points, y = round_points(plane), plane.data.train.y
    apart = distances(plane, points)
    rows = np.argsort(apart, axis=1, kind="stable")[:, : k + 1]
    apart = np.take_along_axis(apart, rows, axis=1)
    votes = np.rint(k * vote(y[rows[:, :k]], len(plane.class_ids))).astype(int)
    second, first = np.sort(votes, axis=1)[:, -2:].T
    clear = np.diff(apart, axis=1, prepend=0).min(axis=1) > 0.003
    outvoted = y[rows[:, 0]] != votes.argmax(axis=1)
    # The last key counts most.
    keys = -np.abs(apart[:, k - 1] - 0.5), outvoted, second > 0, clear, first > second
    at = np.lexsort(keys)[-1]
    return Query(points[at], rows[at, :k], apart[at, :k], votes[at])
