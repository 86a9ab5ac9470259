"""Finds the rows that were copied, as when a rare class is oversampled before the split."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from vaultgen.arrays import Array, Bools, Ints

_SERIOUS = 0.05  # Of a class. Fewer twins cannot move a score by much.
_FEWEST = 6
_BEYOND_CHANCE = 10  # Related columns alone can give several times the twins of shuffled ones.
_BLOCK = 5  # One set of equal rows, so many times as large as any other, is a placeholder.


def find_copies(columns: Sequence[Array], y: Ints, seed: int) -> Ints | None:
    """A code for each row, which its copies share. None if chance can explain the twins.

    Shuffling each column apart keeps its values and destroys every copy. So the twins that remain
    are those that come of columns with few values. Twins whose classes differ are no copies
    either, as with members of one family.
    """
    if not columns:
        return None
    codes, random = _codes(columns), np.random.default_rng(seed)
    twins = _have_twins(codes)
    in_class = np.bincount(y, twins)
    if not (in_class >= np.maximum(_FEWEST, _SERIOUS * np.bincount(y))).any():
        return None
    shuffled = _have_twins(_codes([random.permutation(column) for column in columns]))
    classes = np.bincount(np.unique(np.c_[codes, y], axis=0)[:, 0])
    by_chance = max(shuffled.sum(), (classes[codes] > 1).sum())
    return codes if twins.sum() > _BEYOND_CHANCE * by_chance else None


def _codes(columns: Sequence[Array]) -> Ints:
    """A code for each row, from 0. Equal rows share one, unless they are a placeholder's."""
    rows = pd.util.hash_pandas_object(pd.DataFrame(dict(enumerate(columns))), index=False)
    codes = pd.factorize(rows)[0]
    sizes = np.bincount(codes)
    if len(sizes) > 1 and sizes.max() > _BLOCK * np.sort(sizes)[-2]:
        codes = np.where(codes == sizes.argmax(), len(sizes) + np.arange(len(codes)), codes)
    return np.asarray(pd.factorize(codes)[0])


def _have_twins(codes: Ints) -> Bools:
    return np.asarray(np.bincount(codes)[codes] > 1)
