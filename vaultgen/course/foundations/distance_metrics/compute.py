"""The kind of error that suits each distance."""

import math
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.course.examples.formulas import minkowski

ORDERS = (1, 2, 3, math.inf)
ORIGINALS, FEATURES, READINGS = 20, 12, 2000


class Instrument(NamedTuple):
    errors: Floats  # Of the first few readings, feature by feature.
    accuracies: Floats  # Of naming the nearest original, by each of ORDERS.


def instruments() -> dict[str, Instrument]:
    random, shape = np.random.default_rng(0), (READINGS, FEATURES)
    originals, truth = random.normal(size=(ORIGINALS, FEATURES)), np.arange(READINGS) % ORIGINALS
    kinds = {
        "Shaky": random.normal(0, 1.1, shape),
        "Glitchy": random.normal(0, np.where(random.random(shape) < 0.15, 6, 0.4)),
        "Bounded": random.uniform(-2, 2, shape),
    }
    found = {}
    for name, errors in kinds.items():
        readings = (originals[truth] + errors)[:, None]
        named = [minkowski(readings, originals, p).argmin(axis=1) for p in ORDERS]
        found[name] = Instrument(errors[:4].ravel(), np.mean(named == truth, axis=1))
    return found
