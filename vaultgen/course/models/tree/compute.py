"""A tree on six seeds, a small one on the wines, and pruned ones on the moons."""

from typing import Any, NamedTuple

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.course.examples.seeds import CUTS, SPROUTED, WARMTH
from vaultgen.evaluation.inspection.plane import GRID, Plane

from .formulas import gini, information_gain

PRICES = (0.1, 0.06, 0.04, 0.015, 0.007, 0.0055, 0.0035, 0)  # Of a leaf. Each gives another tree.


class Branching(NamedTuple):
    """A question about the seeds."""

    cut: int
    sides: tuple[Ints, Ints]  # The counts of duds and sprouts, at most the cut and above it.

    @property
    def impurity(self) -> float:
        sizes = [side.sum() for side in self.sides]
        return float(np.average([gini(side) for side in self.sides], weights=sizes))

    @property
    def gain(self) -> float:
        return information_gain(self.sides)


class Node(NamedTuple):
    """A group of training samples and, unless it is a leaf, the question that parts it."""

    counts: Ints  # By class.
    feature: int = 0
    cut: float = 0
    children: tuple["Node", ...] = ()  # For yes and for no.

    @property
    def answer(self) -> int:
        return int(self.counts.argmax())


class Pruned(NamedTuple):
    """A tree on the moons. Its errors are shares of the training points and of the fresh ones."""

    price: float
    leaves: int
    training: float
    fresh: float
    regions: Ints


def questions(above: float = 0) -> list[Branching]:
    """All that could be asked of the seeds which are warmer than `above`."""

    def counts(low: float, high: float) -> Ints:
        return np.bincount(SPROUTED[(low < WARMTH) & (high >= WARMTH)], minlength=2)

    cuts = CUTS[above < CUTS].tolist()
    return [Branching(cut, (counts(above, cut), counts(cut, np.inf))) for cut in cuts]


def best(choice: list[Branching]) -> Branching:
    return min(choice, key=lambda question: question.impurity)


def two_questions(plane: Plane) -> tuple[Node, Ints]:
    """The root of a tree with three leaves, and its regions."""
    model = _fitted(plane, max_leaf_nodes=3)
    tree = model.tree_

    def node(at: int) -> Node:
        counts = np.rint(tree.value[at, 0] * tree.n_node_samples[at]).astype(int)
        if tree.children_left[at] < 0:
            return Node(counts)
        children = node(tree.children_left[at]), node(tree.children_right[at])
        return Node(counts, int(tree.feature[at]), float(tree.threshold[at]), children)

    return node(0), _regions(model, plane)


def pruned_trees(plane: Plane) -> list[Pruned]:
    """One for each of PRICES, from the smallest tree to the whole one."""
    found = []
    for price in PRICES:
        model = _fitted(plane, ccp_alpha=price)
        seen, fresh = (1 - model.score(p.X, p.y) for p in (plane.data.train, plane.data.test))
        found.append(Pruned(price, int(model.get_n_leaves()), seen, fresh, _regions(model, plane)))
    return found


def _fitted(plane: Plane, **params: float) -> Any:
    from sklearn.tree import DecisionTreeClassifier

    train = plane.data.train
    return DecisionTreeClassifier(random_state=0, **params).fit(train.X, train.y)


def _regions(model: Any, plane: Plane) -> Ints:
    return np.asarray(model.predict(plane.grid()).reshape(GRID[::-1]).astype(np.uint8))
