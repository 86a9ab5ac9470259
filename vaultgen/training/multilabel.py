"""Two tags for each digit, both predicted by one vote of its nearest neighbours."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from vaultgen.arrays import Array, Bools, Floats, Ints
from vaultgen.data.dataset import Dataset
from vaultgen.formulas.multiclass import macro_average
from vaultgen.formulas.multilabel import hamming_loss, subset_accuracy
from vaultgen.training.fold_search import fold_neighbours
from vaultgen.training.scores import Counts
from vaultgen.training.search import Nearest

K = 5
TAGS = ("large", "odd")
GALLERY = 12


@dataclass(frozen=True)
class TagScores:
    counts: tuple[Counts, ...]  # For each of TAGS.
    all_right: int
    hamming_loss: float
    subset_accuracy: float

    @classmethod
    def of(cls, truth: Bools, predicted: Bools) -> "TagScores":
        return cls(
            tuple(map(Counts.of, truth.T, predicted.T)),
            int((truth == predicted).all(axis=1).sum()),
            hamming_loss(truth, predicted),
            subset_accuracy(truth, predicted),
        )

    @property
    def rows(self) -> int:
        return self.counts[0].rows

    @property
    def f1(self) -> Floats:
        return np.array([counts.f1 or 0.0 for counts in self.counts])

    @property
    def f1_macro(self) -> float:
        return macro_average(self.f1)


@dataclass(frozen=True)
class Tagging:
    scores: TagScores  # Out of fold.
    always_no: TagScores
    gallery: Array  # A stack of images for each `combination` of tags.
    images: Array  # One held-out image, then its neighbours.
    digits: Ints  # Of those.


def tags_of(digits: Ints) -> Bools:
    return np.column_stack([digits >= 7, digits % 2 == 1])


def combination(tags: Bools) -> Ints:
    """Neither tag is 0, odd alone 1, large alone 2, and both 3."""
    return np.asarray(2 * tags[:, 0].astype(int) + tags[:, 1])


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
        TagScores.of(truth, np.zeros_like(truth)),
        images[gallery],
        images[shown],
        digits[shown],
    )
