"""A classifier's two kinds of answer, a class and probabilities, all over a plane."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.course.examples.neighbours import rounded
from vaultgen.evaluation.fitting.fits import fitted
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.inspection.plane import GRID, Plane

_LOGISTIC = EstimatorSpec("sklearn.linear_model.LogisticRegression", scale="standard")


class Outputs(NamedTuple):
    field: Floats  # The probability of each class (last axis) at each point of the grid.
    query: Floats  # An invented point between the two classes that lie closest.
    probabilities: Floats  # At the query.


def outputs(plane: Plane) -> Outputs:
    train = plane.data.train
    spread = train.X.std(axis=0)
    means = [train.X[train.y == at].mean(axis=0) for at in range(len(plane.class_ids))]
    a, b = min(combinations(means, 2), key=lambda two: np.hypot(*(two[0] - two[1]) / spread))
    query = rounded(0.55 * a + 0.45 * b, spread)
    model = fitted(plane.data, _LOGISTIC)
    field = model.predict_proba(plane.grid()).reshape(*GRID[::-1], -1).astype(np.float32)
    return Outputs(field, query, model.predict_proba([query])[0])
