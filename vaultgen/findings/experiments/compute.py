"""What makes tries comparable, and what picking the best of them is worth."""

import hashlib
from collections.abc import Sequence
from math import comb

import numpy as np

from vaultgen.arrays import Array
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.uncertainty.intervals import Difference, Estimate, contrast
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign


def fingerprints(data: Dataset, design: SamplingDesign) -> tuple[str, str]:
    """Two hashes: of the training rows with their folds, and of the resamples.

    Names play no part, and neither does the test set, since no out-of-fold score depends on them.
    """
    kinds = np.array([data.seed, *(len(feature.categories) for feature in data.features)])
    folds = [rows for fold in data.folds for rows in fold]
    return _hash(kinds, data.train.X, data.train.y, *folds), _hash(next(design.resamples()))


def _hash(*arrays: Array) -> str:
    digest = hashlib.sha256()
    for array in arrays:
        digest.update(repr(array.shape).encode())
        digest.update(np.nan_to_num(np.ascontiguousarray(array, "<f8"), nan=-np.pi).data)
    return digest.hexdigest()[:16]


def against_best(best_first: Sequence[Estimate]) -> list[Difference]:
    """The best try's lead over each other. Margins allow for all pairs, as any could have won."""
    best, *others = best_first
    return [contrast(best, other, comb(len(best_first), 2)) for other in others]


def optimism(estimates: Sequence[Estimate]) -> float:
    """By how much the best of these scores is expected to be too good, if all tries are equal."""
    luck = np.array([each.noise.sign * (each.draws - each.draws.mean()) for each in estimates])
    return float(luck.max(axis=0).mean())
