"""Two rules for a tied vote of nearest neighbours."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Bools, Ints
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.fitting.fits import Predictions, fitted
from vaultgen.evaluation.fitting.spec import EstimatorSpec

KNN = "sklearn.neighbors.KNeighborsClassifier"


class TieRule(NamedTuple):
    right: int  # Of the tied votes.
    accuracy: float  # On all test rows.


class Ties(NamedTuple):
    """The test rows whose vote is tied, under two rules."""

    rows: int
    changed: int  # How many of them the rules answer differently.
    lowest_label: TieRule  # scikit-learn's: the tied class that comes first in order.
    closest: TieRule  # The tied class that has the closest neighbour.


def break_ties(data: Dataset, spec: EstimatorSpec, predictions: Predictions) -> Ties:
    """Given a model's answers for the test set, searches again only where its vote was tied."""
    assert predictions.scores is not None, "a vote gives probabilities"
    leading: Bools = predictions.scores == predictions.scores.max(axis=1, keepdims=True)
    tied = np.flatnonzero(leading.sum(axis=1) > 1)
    truth, lowest, closest = data.test.y, predictions.predicted, predictions.predicted.copy()
    if len(tied):
        model = fitted(data, spec)
        inputs = model[0].transform(data.inputs(data.test.X[tied]))
        rows = model[-1].kneighbors(inputs, return_distance=False)
        neighbours = data.sample(spec.max_rows).train.y[rows]
        place = np.take_along_axis(leading[tied], neighbours, axis=1).argmax(axis=1)
        closest[tied] = neighbours[np.arange(len(tied)), place]

    def rule(predicted: Ints) -> TieRule:
        right = predicted == truth
        return TieRule(int(right[tied].sum()), float(right.mean()))

    return Ties(len(tied), int((lowest != closest).sum()), rule(lowest), rule(closest))
