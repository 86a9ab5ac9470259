"""The KNN model that several lessons use, and rounded query points for it."""

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.data.dataset import Dataset
from vaultgen.data.preprocessing import Scale
from vaultgen.evaluation.fitting.spec import EstimatorSpec

NEIGHBOURS = 5


def rounded(points: Floats, spread: Floats) -> Floats:
    """The points, with each column rounded to about a third of its standard deviation."""
    decimals = -np.floor(np.log10(spread / 3)).astype(int)
    return np.stack([points[..., at].round(each) for at, each in enumerate(decimals)], axis=-1)


def voters(data: Dataset, scale: Scale, **params: object) -> EstimatorSpec:
    """KNN with the usual number of neighbours, or as many as the smallest fold can supply."""
    k = min(NEIGHBOURS, *(len(fold.train) for fold in data.folds))
    return EstimatorSpec(
        "sklearn.neighbors.KNeighborsClassifier", {"n_neighbors": k, **params}, scale
    )
