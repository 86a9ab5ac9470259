"""Finds features that leak the target."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from vaultgen.arrays import Floats, Ints
from vaultgen.data.audit import LEAK_CLASS, LEAK_ROWS, ColumnReport, PossibleLeak, Role
from vaultgen.data.dataset import Dataset, stratified

# A column with about one value a class is a relabelling, and more suspect than a measurement.
_RELABELLED, _MEASURED = 0.9, 0.98


def is_one_to_one(values: Floats, y: Ints) -> bool:
    """Whether values and classes match one to one, with gaps as a value or ignored."""
    codes = pd.factorize(values)[0] + 1
    known = codes > 0
    return _paired(codes, y) or (known.mean() >= 0.5 and _paired(codes[known], y[known], y))


def _paired(codes: Ints, y: Ints, every: Ints | None = None) -> bool:
    """Whether codes match `y` one to one, and cover all classes of `every`, or else of `y`."""
    classes = np.count_nonzero(np.bincount(y if every is None else every))
    if np.count_nonzero(np.bincount(codes)) != classes:
        return False
    return bool(len(np.unique(codes * (y.max() + 1) + y)) == len(np.unique(y)) == classes)


def possible_leaks(data: Dataset, columns: Sequence[ColumnReport]) -> Iterator[PossibleLeak]:
    """The columns that alone predict the target almost perfectly.

    A date is tested by its first feature, which keeps its order.
    """
    y, places = data.train.y, {feature.name: at for at, feature in enumerate(data.features)}
    rows = stratified(y, LEAK_ROWS, data.seed)
    rows = rows[np.bincount(y[rows])[y[rows]] >= LEAK_CLASS]
    rows = rows[np.argsort(y[rows], kind="stable")]  # So every third one makes a fair fold.
    for column in (each for each in columns if each.features and each.role is not Role.WORDS):
        at = places[column.features[0]]
        categorical = not data.features[at].numeric
        if score := _score_if_leaking(data.train.X[rows, at], categorical, y[rows], data.seed):
            yield PossibleLeak(column.name, score)


def _score_if_leaking(values: Floats, categorical: bool, y: Ints, seed: int) -> float | None:
    """The cross-validated balanced accuracy of this feature alone, if it is too good to trust."""
    from sklearn.tree import DecisionTreeClassifier

    classes, y = np.unique(y, return_inverse=True)
    if len(classes) < 2:
        return None
    codes, distinct = pd.factorize(values, use_na_sentinel=False)
    relabelled = len(distinct) <= len(classes) + 1
    weights = 1 / np.bincount(y)[y]
    ranks = pd.Series(values).rank(method="dense").to_numpy()[:, None]
    score = 1.0
    for fold in range(3):
        held = np.arange(len(y)) % 3 == fold
        if categorical or relabelled:
            votes = np.zeros((len(distinct), len(classes)))
            np.add.at(votes, (codes[~held], y[~held]), weights[~held])
            predicted = votes.argmax(axis=1)[codes[held]]
        else:
            tree = DecisionTreeClassifier(max_leaf_nodes=2 * len(classes), random_state=seed)
            predicted = tree.fit(ranks[~held], y[~held], weights[~held]).predict(ranks[held])
        score -= weights[held][predicted != y[held]].sum() / len(classes)
        if score < (_RELABELLED if relabelled else _MEASURED):
            return None
    return float(score)
