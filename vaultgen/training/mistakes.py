"""Small experiments that settle claims which students' notes often get wrong."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.training.plane import Plane

_CLOUD_ROWS = 150


class Clouds(NamedTuple):
    """Two invented classes, in each of which two features are drawn independently."""

    points: tuple[Floats, Floats]
    overall: float  # The features' correlation.
    within: tuple[float, float]


class Influence(NamedTuple):
    """The median factor by which a feature moves the odds between two classes, either way."""

    real: float
    shuffled: float


def tied_pair() -> str:
    """scikit-learn's answer when a near pear and a distant apple have one vote each."""
    from sklearn.neighbors import KNeighborsClassifier

    return str(KNeighborsClassifier(2).fit([[1], [9]], ["pear", "apple"]).predict([[0]])[0])


def chain_inputs(plane: Plane) -> tuple[int, ...]:
    """How many inputs each link has, in a chain for "is of the first class" and "of the second"."""
    from sklearn.multioutput import ClassifierChain
    from sklearn.naive_bayes import GaussianNB

    train = plane.data.train
    chain = ClassifierChain(GaussianNB()).fit(train.X, train.y[:, None] == [0, 1])
    return tuple(int(link.n_features_in_) for link in chain.estimators_)


def independent_clouds(seed: int) -> Clouds:
    first, second = np.random.RandomState(seed).normal(size=(2, _CLOUD_ROWS, 2))
    second = second + 5

    def correlation(points: Floats) -> float:
        return float(np.corrcoef(points.T)[0, 1])

    overall = correlation(np.vstack([first, second]))
    return Clouds((first, second), overall, (correlation(first), correlation(second)))


def influence(plane: Plane) -> Influence:
    """Gives naive Bayes the plane's first feature, and the same values in shuffled order."""
    from sklearn.naive_bayes import GaussianNB

    x, y = plane.data.train.X[:, 0], plane.data.train.y
    X = np.column_stack([x, np.random.RandomState(plane.data.seed).permutation(x)])
    model = GaussianNB().fit(X, y)
    # In logarithms, since a far class's density can be too small for a float.
    logs = -((X[:, None] - model.theta_) ** 2 / model.var_ + np.log(model.var_)) / 2
    first, second = np.triu_indices(len(plane.class_ids), 1)
    typical = np.median(np.abs(logs[:, first] - logs[:, second]), axis=(0, 1))
    return Influence(*np.exp(np.minimum(typical, np.log(np.finfo(float).max) - 1)).tolist())
