"""Finds the handwritten digits that Home opens on."""

import numpy as np

from vaultgen.arrays import Array
from vaultgen.data.dataset import Dataset

DIGIT = "5"
# By their rank in distance from the digit's mean image: an odd one, then six of all sorts.
_RANKS = (0.9, 0.0, 0.2, 0.4, 0.55, 0.7, 0.8)


def digit_examples(data: Dataset) -> Array:
    """Training images of one digit, of which the first is the least tidy."""
    assert data.image_shape, "the digits are images"
    images = data.train.X[data.train.y == data.spellings.index(DIGIT)]
    order = np.linalg.norm(images - images.mean(axis=0), axis=1).argsort(kind="stable")
    chosen = order[(np.array(_RANKS) * len(order)).astype(int)]
    return np.asarray(images[chosen].reshape(-1, *data.image_shape))
