"""A 5-detector that sees only the bottom of each small digit, and so has mistakes to teach with."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Bools, Floats
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.metrics.scores import Counts, Curve, curve

HALF, QUARTER = 32, 16  # Of the 64 pixels.


class WeakDetector(NamedTuple):
    truth: Bools
    scores: Floats  # Out of fold.
    curve: Curve

    def finding(self, share: float) -> Counts:
        """The outcomes at the highest threshold that finds at least this share of the 5s."""
        fives = np.sort(self.scores[self.truth])[::-1]
        return Counts.of(self.truth, self.scores >= fives[int(np.ceil(share * len(fives))) - 1])


def fit_weak_detector(digits: Dataset, pixels: int) -> WeakDetector:
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict

    X, truth = digits.train.X[:, -pixels:] / digits.max_pixel, digits.train.y == 5
    model = LogisticRegression(solver="newton-cholesky", tol=1e-8)
    scores = cross_val_predict(model, X, truth, cv=digits.folds, method="decision_function")
    traced = curve(truth, scores)
    assert traced, "some digits are 5s"
    return WeakDetector(truth, scores, traced)
