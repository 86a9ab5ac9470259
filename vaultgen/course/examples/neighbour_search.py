"""Nearest-neighbour searches whose results can be merged, so that one search serves many votes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Array, Ints
from vaultgen.data.dataset import Dataset

# Centred 8-bit values are at most 2**7 in size, so this many of their products sum to at most
# 2**24, up to which float32 holds every whole number.
_EXACT_WIDTH = 2**10
_EXACT_ROWS, _EXACT_TEST_ROWS = 60_000, 10_000
_OTHER_ROWS, _OTHER_VALUES, _FEWEST_ROWS = 2000, 8_000_000, 10
_TILE = 1000
_PRODUCTS_A_SECOND = 3e10


class Nearest(NamedTuple):
    """The neighbours of each query, one query to a row, nearest first."""

    rows: Ints
    squared: Array  # Euclidean distances, squared.


def is_exact(X: Array) -> bool:
    """Whether the fast search gives exact distances between these rows."""
    return bool(X.dtype == np.uint8 and X.shape[1] <= _EXACT_WIDTH)


def searchable(data: Dataset) -> Dataset:
    """As many of the rows as can be searched in reasonable time and memory."""
    if is_exact(data.train.X):
        return data.sample(_EXACT_ROWS, _EXACT_TEST_ROWS)
    rows = max(_FEWEST_ROWS, min(_OTHER_ROWS, _OTHER_VALUES // len(data.features)))
    return data.sample(rows, rows)


def search_seconds(data: Dataset, queries: int, rows: int) -> float:
    return 0.1 + queries * rows * len(data.features) / _PRODUCTS_A_SECOND


def nearest(queries: Array, rows: Array, k: int) -> Nearest:
    """The `k` nearest of `rows` to each query."""
    if not (is_exact(queries) and is_exact(rows)):
        from sklearn.neighbors import NearestNeighbors

        search = NearestNeighbors(n_neighbors=k).fit(rows.astype(float))
        distances, found = search.kneighbors(queries.astype(float))
        return Nearest(found, distances**2)
    parts: dict[int, list[Nearest]] = {}
    for top, left, tile in _tiles(queries, rows):
        parts.setdefault(top, []).append(_smallest(tile, k, left))
    return _joined(parts, k)


def nearest_each_way(first: Array, second: Array, k: int) -> tuple[Nearest, Nearest]:
    """The neighbours of `first` among `second`, and the reverse. For 8-bit rows only."""
    forward: dict[int, list[Nearest]] = {}
    backward: dict[int, list[Nearest]] = {}
    for top, left, tile in _tiles(first, second):
        backward.setdefault(left, []).append(_smallest(tile.T.copy(), k, top))
        forward.setdefault(top, []).append(_smallest(tile, k, left))
    return _joined(forward, k), _joined(backward, k)


def merged(parts: Sequence[Nearest], k: int) -> Nearest:
    """The nearest of several searches for the same queries. A tie goes to the earlier row."""
    rows, squared = (np.hstack(arrays) for arrays in zip(*parts, strict=True))
    best = np.lexsort((rows, squared))[:, :k]
    return Nearest(np.take_along_axis(rows, best, 1), np.take_along_axis(squared, best, 1))


def _tiles(queries: Array, rows: Array) -> Iterator[tuple[int, int, Ints]]:
    """The table of squared distances, in pieces that fit the processor's cache."""
    inked = queries.any(axis=0) | rows.any(axis=0)  # Pixels at the edge add nothing.
    doubled, query_norms = _centred(queries[:, inked])
    doubled *= -2  # A power of two loses no precision.
    for left in range(0, len(rows), _TILE):
        centred, norms = _centred(rows[left : left + _TILE, inked])
        for top in range(0, len(queries), _TILE):
            tile = (doubled[top : top + _TILE] @ centred.T).astype(np.int32)
            tile += norms
            tile += query_norms[top : top + _TILE, None]
            yield top, left, tile


def _centred(pixels: Array) -> tuple[Array, Ints]:
    values = np.subtract(pixels, 128, dtype=np.float32)
    return values, np.einsum("ij,ij->i", values, values).astype(np.int32)


def _smallest(tile: Ints, k: int, offset: int) -> Nearest:
    """The `k` smallest of each row. It overwrites the tile, which is quicker for a small k."""
    lines = np.arange(len(tile))
    rows, squared = np.empty((2, len(tile), k), dtype=np.int32)
    for place in range(k):
        at = tile.argmin(axis=1)
        rows[:, place], squared[:, place] = at + offset, tile[lines, at]
        tile[lines, at] = np.iinfo(np.int32).max
    return Nearest(rows, squared)


def _joined(parts: dict[int, list[Nearest]], k: int) -> Nearest:
    bands = [merged(band, k) for band in parts.values()]
    return Nearest(*(np.vstack(arrays) for arrays in zip(*bands, strict=True)))
