"""Two rules for a tied vote of nearest neighbours."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Bools
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.fitting.fits import Predictions, fitted
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.uncertainty.intervals import Difference, difference
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign

KNN = "sklearn.neighbors.KNeighborsClassifier"


class Ties(NamedTuple):
    """The test rows whose vote is tied, under two rules."""

    rows: int
    changed: int  # How many of them the rules answer differently.
    right_by_first: int
    right_by_closest: int
    accuracy: Difference  # On all test rows: the closest tied class, then the first in order.


def break_ties(data: Dataset, spec: EstimatorSpec, predictions: Predictions) -> Ties:
    """Given a model's answers for the test set, searches again only where its vote was tied."""
    assert predictions.scores is not None, "a vote gives probabilities"
    leading: Bools = predictions.scores == predictions.scores.max(axis=1, keepdims=True)
    tied = np.flatnonzero(leading.sum(axis=1) > 1)
    truth, first, closest = data.test.y, predictions.predicted, predictions.predicted.copy()
    if len(tied):
        model = fitted(data, spec)
        inputs = model[0].transform(data.inputs(data.test.X[tied]))
        rows = model[-1].kneighbors(inputs, return_distance=False)
        neighbours = data.sample(spec.max_rows).train.y[rows]
        place = np.take_along_axis(leading[tied], neighbours, axis=1).argmax(axis=1)
        closest[tied] = neighbours[np.arange(len(tied)), place]
    return Ties(
        len(tied),
        int((first != closest).sum()),
        int((first == truth)[tied].sum()),
        int((closest == truth)[tied].sum()),
        difference(SamplingDesign.tested(data), closest, first, "accuracy"),
    )
