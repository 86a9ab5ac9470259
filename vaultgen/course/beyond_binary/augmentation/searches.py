"""Searches among shifted copies of the training images. Kept apart, as they are slow to redo."""

import numpy as np

from vaultgen.arrays import Array
from vaultgen.course.examples.neighbour_search import Nearest, is_exact, nearest, searchable
from vaultgen.data.dataset import Dataset

from .formulas import shift

K = 4
# Pixels down and to the right.
MOVES = {"original": (0, 0), "left": (0, -1), "right": (0, 1), "down": (1, 0), "up": (-1, 0)}


def moved(data: Dataset, X: Array, move: str) -> Array:
    return shift(X.reshape(len(X), *data.image_shape or ()), *MOVES[move]).reshape(X.shape)


def batches(data: Dataset) -> list[tuple[str, ...]]:
    """MOVES, divided into searches. Small data take one, which breaks ties as a reader's does."""
    return [(move,) for move in MOVES] if is_exact(data.train.X) else [tuple(MOVES)]


def search_moved(data: Dataset, moves: tuple[str, ...]) -> Nearest:
    """For the test images. Rows count through the copies of all MOVES."""
    data = searchable(data)
    copies = np.vstack([moved(data, data.train.X, move) for move in moves])
    found = nearest(data.test.X, copies, K)
    return found._replace(rows=found.rows + list(MOVES).index(moves[0]) * len(data.train))
