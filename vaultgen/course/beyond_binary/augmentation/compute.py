"""Nearest neighbours, before and after the training images are joined by shifted copies."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Array, Ints
from vaultgen.course.examples.neighbour_search import Nearest, merged, nearest, searchable
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.uncertainty.intervals import Difference, difference
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign

from .searches import MOVES, K, moved

ROWS = 2000


class NearestImages(NamedTuple):
    """One slipped image. The other arrays have two rows: without copies, and with them."""

    image: Array
    truth: int
    predicted: Ints
    neighbours: Array
    digits: Ints
    moves: Ints  # Positions in MOVES.


@dataclass(frozen=True)
class Augmented:
    """Accuracy on held-out images with the copies, less that without."""

    centred: Difference
    slipped: Difference  # The same images, moved a pixel to the right.
    copies: Array  # One training image, in each of MOVES.
    example: NearestImages


def augment(data: Dataset) -> Augmented:
    """On the first fold of a sample."""
    data = data.sample(ROWS)
    train, held = (data.train.take(rows) for rows in data.folds[0])
    copies = np.vstack([moved(data, train.X, move) for move in MOVES])
    y, queries = np.tile(train.y, len(MOVES)), np.vstack([held.X, moved(data, held.X, "right")])
    found = nearest(queries, train.X, K), nearest(queries, copies, K)
    centred, slipped = np.hsplit(np.array([_weighted_vote(y, each) for each in found]), 2)
    design, shape = SamplingDesign.independent(held.y, data.seed), data.image_shape or ()

    # The most telling example is the one to which the copies bring most right neighbours.
    rows = np.array([each.rows[len(held) :] for each in found])
    right = (y[rows] == held.y[:, None]).sum(axis=2)
    mended = (slipped[0] != held.y) & (slipped[1] == held.y)
    at = int(np.argmax(mended * (K + right[1] - right[0])))
    near = rows[:, at]
    return Augmented(
        difference(design, centred[1], centred[0], "accuracy"),
        difference(design, slipped[1], slipped[0], "accuracy"),
        copies[:: len(train)].reshape(-1, *shape),
        NearestImages(
            queries[len(held) + at].reshape(shape),
            int(held.y[at]),
            slipped[:, at],
            copies[near].reshape(2, K, *shape),
            y[near],
            near // len(train),
        ),
    )


def right_on_test(data: Dataset, searches: Sequence[Nearest]) -> int:
    """Given the searches that `search_moved` made."""
    data = searchable(data)
    answers = _weighted_vote(np.tile(data.train.y, len(MOVES)), merged(searches, K))
    return int((answers == data.test.y).sum())


def _weighted_vote(y: Ints, found: Nearest) -> Ints:
    """As `weights="distance"`: by one over the distance, unless some neighbours are exact twins."""
    twins = found.squared == 0
    weights = np.where(twins.any(axis=1, keepdims=True), twins, 1 / np.sqrt(found.squared + twins))
    totals = np.zeros((len(weights), int(y.max()) + 1))
    np.add.at(totals, (np.arange(len(weights))[:, None], y[found.rows]), weights)
    return np.asarray(totals.argmax(axis=1))
