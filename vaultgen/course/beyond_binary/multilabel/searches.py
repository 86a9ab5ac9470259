"""Each training row's nearest neighbours outside its own fold. Kept apart, as it is slow to redo.

The folds are blocks of consecutive rows, as scikit-learn cuts them for a table of tags, which has
no one class to stratify by. Two folds are each other's training rows, so one table of distances
serves them both.
"""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.course.examples.neighbour_search import (
    Nearest,
    is_exact,
    merged,
    nearest,
    nearest_each_way,
)
from vaultgen.data.dataset import Dataset


def blocks(data: Dataset) -> list[Ints]:
    """The rows that each fold holds out."""
    return np.array_split(np.arange(len(data.train), dtype=np.int32), len(data.folds))


def fold_pairs(data: Dataset) -> list[tuple[int, int]]:
    """The searches to run beforehand. Small data need none."""
    return list(combinations(range(len(data.folds)), 2)) if is_exact(data.train.X) else []


def search_pair(data: Dataset, pair: tuple[int, int], k: int) -> dict[int, Nearest]:
    """The neighbours that each of two folds has in the other, by fold."""
    first, second = (blocks(data)[number] for number in pair)
    forward, backward = nearest_each_way(data.train.X[first], data.train.X[second], k)
    return {
        pair[0]: forward._replace(rows=second[forward.rows]),
        pair[1]: backward._replace(rows=first[backward.rows]),
    }


def fold_neighbours(data: Dataset, searches: Sequence[Mapping[int, Nearest]], k: int) -> Ints:
    """Given the search of each of `fold_pairs`."""
    X = data.train.X
    neighbours = np.empty((len(X), k), dtype=int)
    for number, held in enumerate(blocks(data)):
        if parts := [search[number] for search in searches if number in search]:
            neighbours[held] = merged(parts, k).rows
        else:
            train = np.delete(np.arange(len(X)), held)
            neighbours[held] = train[nearest(X[held], X[train], k).rows]
    return neighbours
