"""The binary problems that each multiclass strategy makes of three classes in a plane."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.data.dataset import Dataset


class BinarySplit(NamedTuple):
    """The linear boundary of one binary problem. Classes are positions in `Dataset.labels`."""

    yes: int
    no: tuple[int, ...]
    weights: Floats
    intercept: float
    rows: int
    mistakes: int  # On those same rows.


def rest_splits(data: Dataset) -> tuple[BinarySplit, ...]:
    """The boundaries of one-versus-rest: one for each class."""
    classes = range(len(data.labels))
    return tuple(_split(data, yes, tuple(c for c in classes if c != yes)) for yes in classes)


def pair_splits(data: Dataset) -> tuple[BinarySplit, ...]:
    """The boundaries of one-versus-one: one for each pair of classes."""
    return tuple(_split(data, yes, (no,)) for yes, no in combinations(range(len(data.labels)), 2))


def _split(data: Dataset, yes: int, no: tuple[int, ...]) -> BinarySplit:
    from sklearn.linear_model import LogisticRegression

    part = data.train.take(np.isin(data.train.y, [yes, *no]))
    model = LogisticRegression().fit(part.X, part.y == yes)
    mistakes = int((model.predict(part.X) != (part.y == yes)).sum())
    return BinarySplit(yes, no, model.coef_[0], float(model.intercept_[0]), len(part), mistakes)
