"""Four invented tumours, few enough to train on by hand."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.evaluation.formulas import one_feature

from .formulas import likelihood, log_loss, loss_gradient

RADII = np.array([12, 14, 16, 18])
LABELS = np.array([0, 1, 0, 1])
MIDDLE = 15  # They lie symmetrically about it, so the best curve crosses 0.5 there.
OFFSETS = (RADII - MIDDLE).astype(float)
WEIGHTS = (0.0, 0.5, 2.0)
RATE = 0.5
STEPS = 20


class Guess(NamedTuple):
    weight: float
    given: Floats  # The probability of each tumour's true label.
    likelihood: float
    loss: float


def guess(weight: float) -> Guess:
    chances = one_feature(OFFSETS, weight, 0)
    given = np.where(LABELS, chances, 1 - chances)
    return Guess(weight, given, likelihood(LABELS, chances), log_loss(LABELS, chances))


def walk_downhill() -> list[Guess]:
    path = [guess(0.0)]
    for _ in range(STEPS):
        weight = path[-1].weight
        (slope,) = loss_gradient(OFFSETS[:, None], LABELS, one_feature(OFFSETS, weight, 0))
        path.append(guess(float(weight - RATE * slope)))
    return path
