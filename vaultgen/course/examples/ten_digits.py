"""Ten digits with made-up scores: the example that Evaluation works with a pencil."""

import numpy as np

from vaultgen.arrays import Array
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.formulas import decision
from vaultgen.evaluation.metrics.scores import Counts

# From the highest score down. The four counts at 0 all differ, and every rate is a short decimal.
DIGITS = (5, 5, 3, 5, 5, 8, 6, 5, 0, 1)
SCORES = (9, 6, 4, 2, -1, -2, -4, -5, -7, -9)
FIVE = tuple(digit == 5 for digit in DIGITS)
# How much each should look like a 5, as a rank within its own digit, so that its score is credible.
_LIKENESS = (0.95, 0.85, 0.99, 0.5, 0.15, 0.8, 0.6, 0.03, 0.4, 0.3)
_SEARCHED = 2000


def counts_at(threshold: float) -> Counts:
    """The outcomes of the ten digits at a threshold."""
    return Counts.of(np.array(FIVE), decision(np.array(SCORES, dtype=float), threshold))


def ten_digit_images(data: Dataset) -> Array:
    """An image for each of DIGITS, from data whose classes are the digits 0 to 9."""
    assert data.image_shape, "digits are images"
    X, y = data.train.X[:_SEARCHED].astype(float), data.train.y[:_SEARCHED]
    likeness = X @ X[y == 5].mean(axis=0) / np.linalg.norm(X, axis=1)
    chosen = []
    for digit, rank in zip(DIGITS, _LIKENESS, strict=True):
        rows = np.flatnonzero(y == digit)
        chosen.append(rows[likeness[rows].argsort()[int(rank * len(rows))]])
    return np.asarray(X[chosen].reshape(-1, *data.image_shape) / data.max_pixel)
