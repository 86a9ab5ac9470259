"""scikit-learn's two moons: synthetic data, of which a lesson can draw as much as it needs."""

from typing import NamedTuple

import numpy as np

from vaultgen.data.dataset import Dataset, Feature, Subset
from vaultgen.data.split import stratified_folds
from vaultgen.evaluation.inspection.plane import Plane

ROWS, FRESH_ROWS, SCATTER = 300, 3000, 0.35
_FRAME = (-1.4, 2.4, -1.1, 1.6)  # Close on the overlap, at the cost of a few outlying points.


class Synthetic(NamedTuple):
    """The origin to pass to `Plot.of` for generated points, which are no user's rows."""

    built_in: str = "moons"


def _drawn(rows: int, seed: int) -> Subset:
    from sklearn.datasets import make_moons

    X, y = make_moons(rows, noise=SCATTER, random_state=seed)
    return Subset(X, y, np.arange(rows))


def moons() -> Plane:
    """The moons as a plane. Its `test` part is a validation set, on which a lesson may choose."""
    train, fresh = _drawn(ROWS, 0), _drawn(FRESH_ROWS, 1)
    features, labels = (Feature("x₁"), Feature("x₂")), np.array(["first moon", "second moon"])
    folds = stratified_folds(train.y, 3)
    data = Dataset(train, fresh, folds, features, labels, 0, "measurements")
    return Plane(data, (0, 1), ROWS, 2, _FRAME)
