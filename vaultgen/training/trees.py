"""A tree's first question and a small forest's vote, on two features."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.formulas.trees import forest_probability
from vaultgen.training.plane import Plane

TREES = 5
_CANDIDATES = 9


class Split(NamedTuple):
    feature: int
    threshold: float
    below: Ints  # The rows of each class on either side.
    above: Ints


class Vote(NamedTuple):
    point: Floats  # Invented and rounded: no real row.
    shares: Floats  # Of each class, in the leaf of each tree.


def first_split(plane: Plane) -> Split:
    from sklearn.tree import DecisionTreeClassifier

    data = plane.data
    model = DecisionTreeClassifier(max_depth=1, random_state=data.seed)
    tree = model.fit(data.train.X, data.train.y).tree_
    below, above = (tree.value[1:, 0] * tree.n_node_samples[1:, None]).round().astype(int)
    return Split(int(tree.feature[0]), float(tree.threshold[0]), below, above)


def vote(plane: Plane) -> Vote:
    """Of a few round points amid the data, the one nearest to a vote of three to two."""
    from sklearn.ensemble import RandomForestClassifier

    train = plane.data.train
    forest = RandomForestClassifier(TREES, random_state=plane.data.seed).fit(train.X, train.y)
    ticks = [
        (column.mean() + column.std() * np.linspace(-1, 1, _CANDIDATES)).round(
            1 - int(np.floor(np.log10(column.std())))
        )
        for column in train.X.T
    ]
    points = np.dstack(np.meshgrid(*ticks)).reshape(-1, 2)
    shares = np.array([tree.predict_proba(points) for tree in forest.estimators_])
    chosen = np.abs(forest_probability(shares).max(axis=1) - 0.6).argmin()
    return Vote(points[chosen], shares[:, chosen])
