"""Two tags for each digit, and their scores."""

from dataclasses import dataclass

import numpy as np

from vaultgen.arrays import Bools, Floats, Ints
from vaultgen.evaluation.formulas import hamming_loss, subset_accuracy
from vaultgen.evaluation.metrics.formulas import macro_average
from vaultgen.evaluation.metrics.scores import Counts

TAGS = ("large", "odd")


@dataclass(frozen=True)
class TagScores:
    counts: tuple[Counts, ...]  # For each of TAGS.
    hamming_loss: float
    subset_accuracy: float

    @classmethod
    def of(cls, truth: Bools, predicted: Bools) -> "TagScores":
        return cls(
            tuple(map(Counts.of, truth.T, predicted.T)),
            hamming_loss(truth, predicted),
            subset_accuracy(truth, predicted),
        )

    @property
    def f1(self) -> Floats:
        return np.array([counts.f1 or 0.0 for counts in self.counts])

    @property
    def f1_macro(self) -> float:
        return macro_average(self.f1)


def tags_of(digits: Ints) -> Bools:
    return np.column_stack([digits >= 7, digits % 2 == 1])


def combination(tags: Bools) -> Ints:
    """Neither tag is 0, odd alone 1, large alone 2, and both 3."""
    return np.asarray(2 * tags[:, 0].astype(int) + tags[:, 1])
