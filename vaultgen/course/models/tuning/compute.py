"""Leave-one-out by hand, a grid search, and searches where there is nothing to find."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.course.examples.moons import moons

PLACES, KINDS = (1, 2, 4, 5, 10, 11, 13), "AABABBB"
KS, WEIGHTS = (1, 5, 25, 125), ("uniform", "distance")
STUDIES, SAMPLES, FOLDS = 100, 50, 5
TRIED = (1, 2, 4, 8, 16, 32)


class Flattery(NamedTuple):
    """Mean accuracies over the studies, for each of TRIED."""

    winner: Floats
    nested: Floats


def left_out(k: int) -> list[str]:
    """For each of PLACES, the vote of its k nearest others."""
    nearest = np.abs(np.subtract.outer(PLACES, PLACES)).argsort(axis=1)[:, 1 : k + 1]
    return [max("AB", key=[KINDS[at] for at in row].count) for row in nearest]


def grid_search() -> Floats:
    """A row for each of WEIGHTS, and a column for each of KS."""
    from sklearn.model_selection import GridSearchCV
    from sklearn.neighbors import KNeighborsClassifier

    train, grid = moons().data.train, {"n_neighbors": KS, "weights": WEIGHTS}
    search = GridSearchCV(KNeighborsClassifier(), grid, cv=FOLDS).fit(train.X, train.y)
    return np.asarray(search.cv_results_["mean_test_score"].reshape(len(KS), -1).T)


def coin_flips() -> tuple[Floats, Ints]:
    """For each study, features by samples, and labels that have nothing to do with them."""
    random = np.random.default_rng(0)
    X = random.random((STUDIES, max(TRIED), SAMPLES))
    return X, random.integers(2, size=(STUDIES, SAMPLES))


def flattery(X: Floats, y: Ints) -> Flattery:
    """A candidate copies the label of the nearest sample, by one feature of its own."""
    fold, folds = np.arange(SAMPLES) % FOLDS, range(FOLDS)

    def right(held: int, hidden: int) -> Ints:
        """How many of one fold each candidate gets right, having seen neither fold."""
        new, known = fold == held, (fold != held) & (fold != hidden)
        nearest = np.abs(X[..., new, None] - X[..., None, known]).argmin(axis=-1)
        answers = np.take_along_axis(y[:, None, known], nearest, axis=-1)
        return np.asarray((answers == y[:, None, new]).sum(axis=-1))

    outer = np.array([right(at, at) for at in folds])
    inner = np.array([np.sum([right(f, at) for f in folds if f != at], axis=0) for at in folds])
    winner = [outer.sum(axis=0)[:, :tried].max(axis=1).mean() for tried in TRIED]
    chosen = (inner[..., :tried].argmax(axis=-1, keepdims=True) for tried in TRIED)
    nested = [np.take_along_axis(outer, each, axis=-1).sum(axis=0).mean() for each in chosen]
    return Flattery(np.array(winner) / SAMPLES, np.array(nested) / SAMPLES)


def empty_searches() -> Flattery:
    return flattery(*coin_flips())
