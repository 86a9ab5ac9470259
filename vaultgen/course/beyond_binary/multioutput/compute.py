"""Removing noise from digits, as a classification with one output for each pixel."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Array, Floats, Ints
from vaultgen.data.dataset import Dataset

from .formulas import mean_absolute_error

K = 3
BLACK = 3  # The greys run from 0, which is blank, to this.
NOISE = 1.0  # Its standard deviation, in greys.
ROWS, HELD_ROWS = 10_000, 500


class Errors(NamedTuple):
    mean: float  # Absolute, for a pixel.
    pixels_right: float  # The share that is exactly right.

    @classmethod
    def of(cls, truth: Ints, answer: Ints) -> "Errors":
        return cls(mean_absolute_error(truth, answer), float(np.mean(truth == answer)))


@dataclass(frozen=True)
class Denoised:
    """On held-out images."""

    rows: int
    noisy: Errors  # Of the nearest grey to each noisy pixel.
    constant: Errors  # Of each pixel's commonest grey.
    voted: Errors
    ink: float  # The cleaned pixels' sum, as a share of the originals'.
    images: Array  # Noisy, cleaned and original: three stacks, with one image of each digit.


def greys_of(data: Dataset) -> tuple[Floats, Ints]:
    """The training images, noisy and clean."""
    clean = np.rint(BLACK * data.train.X.astype(float) / data.max_pixel).astype(int)
    noise = np.random.RandomState(data.seed).normal(0, NOISE, clean.shape)
    return np.clip(clean + noise, 0, BLACK), clean


def denoise(data: Dataset) -> Denoised:
    """On the first fold of a sample."""
    from sklearn.dummy import DummyClassifier
    from sklearn.neighbors import KNeighborsClassifier

    data = data.sample(ROWS)
    noisy, clean = greys_of(data)
    train, held = data.folds[0].train, data.folds[0].held[:HELD_ROWS]
    voted, constant = (
        model.fit(noisy[train], clean[train]).predict(noisy[held])
        for model in (KNeighborsClassifier(K, weights="distance"), DummyClassifier())
    )
    shown = np.unique(data.train.y[held], return_index=True)[1]
    stacks = np.array([noisy[held], voted, clean[held]])[:, shown]
    return Denoised(
        len(held),
        Errors.of(clean[held], np.rint(noisy[held]).astype(int)),
        Errors.of(clean[held], constant),
        Errors.of(clean[held], voted),
        float(voted.sum() / clean[held].sum()),
        stacks.reshape(len(stacks), len(shown), *data.image_shape or ()),
    )
