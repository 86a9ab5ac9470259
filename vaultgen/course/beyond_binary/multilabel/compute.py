from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from vaultgen.arrays import Array, Ints
from vaultgen.course.examples.neighbour_search import Nearest
from vaultgen.data.dataset import Dataset

from .searches import fold_neighbours
from .tags import TagScores, combination, tags_of

K = 5
GALLERY = 12


@dataclass(frozen=True)
class Tagging:
    scores: TagScores  # Out of fold.
    gallery: Array  # A stack of images for each `combination` of tags.
    images: Array  # One held-out image, then its neighbours.
    digits: Ints  # Of those.


def tag_digits(data: Dataset, searches: Sequence[Mapping[int, Nearest]]) -> Tagging:
    """Given the search of each of `fold_pairs`."""
    digits, neighbours = data.train.y, fold_neighbours(data, searches, K)
    truth = tags_of(digits)
    votes = truth[neighbours].sum(axis=1)
    predicted = votes > K / 2

    # The most telling example is right, although its neighbours disagree.
    split = ((votes > 0) & (votes < K)).sum(axis=1)
    at = int(np.argmax(split * (truth == predicted).all(axis=1)))
    shown = np.r_[at, neighbours[at]]
    kinds = combination(truth)
    columns = min(GALLERY, np.bincount(kinds).min())
    gallery = np.array([np.flatnonzero(kinds == kind)[:columns] for kind in range(4)])
    images = data.train.X.reshape(len(digits), *data.image_shape or ())
    return Tagging(
        TagScores.of(truth, predicted),
        images[gallery],
        images[shown],
        digits[shown],
    )
