"""The bell curves of naive Bayes on two features, and one posterior."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.course.examples.formulas import density, posterior
from vaultgen.course.examples.query_points import most_telling, round_points
from vaultgen.evaluation.inspection.plane import Plane

_REACH = 4  # Standard deviations.


class Bells(NamedTuple):
    """A row for each class and a column for each feature, in the features' own units."""

    priors: Floats
    means: Floats
    deviations: Floats
    query: Floats
    likelihoods: Floats
    posteriors: Floats


def fit_bells(plane: Plane) -> Bells:
    from sklearn.naive_bayes import GaussianNB

    X = plane.data.train.X
    centre, spread = X.mean(axis=0), X.std(axis=0)
    model = GaussianNB().fit((X - centre) / spread, plane.data.train.y)
    means, deviations = model.theta_ * spread + centre, np.sqrt(model.var_) * spread
    points = round_points(plane)
    # Far from every bell all densities round to zero, and leave nothing to work through.
    near = (np.abs((points[:, None] - means) / deviations).max(axis=2) < _REACH).any(axis=1)
    points = points[near] if near.any() else means
    confidence = model.predict_proba((points - centre) / spread).max(axis=1)
    query = points[most_telling(plane, points, confidence)]
    likelihoods = density(query, means, deviations)
    priors = model.class_prior_
    return Bells(priors, means, deviations, query, likelihoods, posterior(priors, likelihoods))
