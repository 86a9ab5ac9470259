"""A perceptron and a tiny network on four points, and trained ones on the moons and the digits."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.inspection.plane import GRID, Plane

from .formulas import hidden_units, perceptron_rule

SWITCHES = np.array([[0.0, 0], [0, 1], [1, 0], [1, 1]])
AND, XOR = np.array([0, 0, 0, 1]), np.array([0, 1, 1, 0])
PATIENCE = 100  # The perceptron's epochs.
# A network for XOR, set by hand: the hidden layer's weights and intercepts, then the output's.
W, B = np.ones((2, 2)), np.array([0.0, -1])
V, C = np.array([4.0, -8]), -2.0

MOON_NETWORKS = (1, 0), (4, 0), (4, 1), (30, 0)  # Hidden units and seed.
MOON_EPOCHS, MOON_RATE = 200, 0.05
IMAGES, UNITS, EPOCHS, RATE, BATCH = 300, 12, 60, 0.03, 50


class Perceptron(NamedTuple):
    weights: Floats  # The intercept is last.
    epochs: int | None  # Those with a mistake. None if there was no end to them.


class MoonNetwork(NamedTuple):
    units: int
    accuracy: float  # On the fresh points.
    regions: Ints


class DigitNetwork(NamedTuple):
    training: Floats  # The log loss after each epoch.
    held_out: Floats
    dead: int  # Hidden units that no training image turns on.
    weights: Floats  # An image for each hidden unit.

    @property
    def best_epoch(self) -> int:
        return int(self.held_out.argmin()) + 1


def perceptron(labels: Ints) -> Perceptron:
    """Trained on the four positions of the switches, from weights of 0."""
    rows, weights = np.column_stack([SWITCHES, np.ones(len(labels))]), np.zeros(3)
    for epoch in range(PATIENCE):
        if ((rows @ weights > 0) == labels).all():
            return Perceptron(weights, epoch)
        for x, y in zip(rows, labels, strict=True):
            weights = perceptron_rule(weights, x, y)
    return Perceptron(weights, None)


def on_the_moons(plane: Plane) -> list[MoonNetwork]:
    from sklearn.neural_network import MLPClassifier

    train, fresh, found = plane.data.train, plane.data.test, []
    for units, seed in MOON_NETWORKS:
        model = MLPClassifier(
            units,
            learning_rate_init=MOON_RATE,
            batch_size=len(train),
            max_iter=MOON_EPOCHS,
            n_iter_no_change=MOON_EPOCHS,
            random_state=seed,
        ).fit(train.X, train.y)
        regions = model.predict(plane.grid()).reshape(GRID[::-1]).astype(np.uint8)
        found.append(MoonNetwork(units, model.score(fresh.X, fresh.y), regions))
    return found


def on_the_digits(digits: Dataset) -> DigitNetwork:
    """Trained on the first IMAGES training images. The others are held out."""
    from sklearn.neural_network import MLPClassifier

    assert digits.image_shape, "digits are images"
    X, y = digits.train.X.astype(float) / digits.max_pixel, digits.train.y
    model = MLPClassifier(UNITS, learning_rate_init=RATE, batch_size=BATCH, random_state=0)
    losses = np.empty((EPOCHS, len(y)))
    for epoch in range(EPOCHS):
        model.partial_fit(X[:IMAGES], y[:IMAGES], classes=np.unique(y))
        losses[epoch] = -np.log(model.predict_proba(X)[np.arange(len(y)), y])
    # A pixel that is always blank keeps the random weight that it started with.
    weights = model.coefs_[0].T * X[:IMAGES].any(axis=0)
    hidden = hidden_units(X[:IMAGES], weights, model.intercepts_[0])
    return DigitNetwork(
        losses[:, :IMAGES].mean(axis=1),
        losses[:, IMAGES:].mean(axis=1),
        int((~hidden.any(axis=0)).sum()),
        weights.reshape(UNITS, *digits.image_shape),
    )
