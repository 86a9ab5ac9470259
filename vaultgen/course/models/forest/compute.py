"""A small forest on six seeds, and a large forest on the moons."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.course.examples.seeds import SPROUTED, WARMTH
from vaultgen.evaluation.inspection.plane import GRID, Plane

from .formulas import forest_probability

TREES, VOTERS = 100, 5
NEW_SEED = 17  # Its soil's warmth, near a border.
SIZES = (1, 3, 5, 11, 25, 51, TREES)
_SHOWN = 3


class Voter(NamedTuple):
    drawn: Ints  # The warmth of each seed in its bootstrap sample.
    sprouts: int


class Crowd(NamedTuple):
    """Accuracies are on the fresh points."""

    maps: list[Ints]  # The regions of the first few trees, and then of the forest.
    members: Floats
    by_size: Floats  # Of the first so many trees together, for each of SIZES.
    lone_tree: float  # Which saw every point and both features.
    credit_to_noise: float  # The importance of a third feature, of random numbers.


def small_forest() -> list[Voter]:
    from sklearn.ensemble import RandomForestClassifier

    forest = RandomForestClassifier(VOTERS, random_state=0).fit(WARMTH[:, None], SPROUTED)
    return [
        Voter(np.sort(WARMTH[rows]), int(tree.predict([[NEW_SEED]])[0]))
        for tree, rows in zip(forest.estimators_, forest.estimators_samples_, strict=True)
    ]


def large_forest(plane: Plane) -> Crowd:
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.tree import DecisionTreeClassifier

    train, fresh = plane.data.train, plane.data.test
    forest = RandomForestClassifier(TREES, random_state=0).fit(train.X, train.y)
    shares = np.array([tree.predict_proba(fresh.X) for tree in forest.estimators_])
    together = np.array([forest_probability(shares[:size]) for size in SIZES])
    members, by_size = (
        (each.argmax(axis=2) == fresh.y).mean(axis=1) for each in (shares, together)
    )
    drawn = *forest.estimators_[:_SHOWN], forest
    maps = [each.predict(plane.grid()).reshape(GRID[::-1]).astype(np.uint8) for each in drawn]
    lone = DecisionTreeClassifier(random_state=0).fit(train.X, train.y).score(fresh.X, fresh.y)
    padded = np.column_stack([train.X, np.random.default_rng(0).random(len(train))])
    credit = forest.fit(padded, train.y).feature_importances_[-1]
    return Crowd(maps, members, by_size, lone, credit)
