"""What makes tries comparable, and what picking the best of them is worth."""

import hashlib
from collections.abc import Sequence
from itertools import chain

import numpy as np

from vaultgen.arrays import Array
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.uncertainty.intervals import Estimate
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign

_SIMULATIONS = 1000


def fingerprints(data: Dataset, design: SamplingDesign) -> tuple[str, str, str]:
    """Three hashes: of the training data, of their rows and folds alone, and of the resamples.

    Names play no part, and neither does the test set, since no out-of-fold score depends on them.
    """
    kinds = np.array([data.seed, *(len(feature.categories) for feature in data.features)])
    first, every = ([*chain(*folds)] for folds in (data.folds, data.all_folds))
    return (
        _hash(kinds, data.train.X, data.train.y, *first),
        _hash(np.array([data.seed]), data.train.numbers, data.train.y, *every),
        _hash(next(design.resamples())),
    )


def _hash(*arrays: Array) -> str:
    digest = hashlib.sha256()
    for array in arrays:
        digest.update(repr(array.shape).encode())
        digest.update(np.nan_to_num(np.ascontiguousarray(array, "<f8"), nan=-np.pi).data)
    return digest.hexdigest()[:16]


def optimism(estimates: Sequence[Estimate]) -> float:
    """By how much the best of these scores is expected to be too good, if all tries are equal."""
    noise, draws = estimates[0].noise, np.array([each.draws for each in estimates])
    # Normal errors that vary, and go together, as the scores' own do.
    normal = np.random.default_rng(0).normal(size=(draws.shape[1], _SIMULATIONS))
    errors = (draws - draws.mean(axis=1, keepdims=True)) @ np.c_[normal, -normal]
    return float(errors.max(axis=0).mean() * (noise.factor / (draws.shape[1] - 1)) ** 0.5)
