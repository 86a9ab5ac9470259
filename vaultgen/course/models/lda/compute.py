"""The wines' discriminants and clouds, and three digits on two axes."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.inspection.aggregates import Gaussian
from vaultgen.evaluation.inspection.plane import GRID, Plane

from .formulas import discriminant

DIGITS = (1, 7, 8)


class Reduction(NamedTuple):
    """The first fold's held-out rows, on two axes that were found without them."""

    y: Ints
    points: Floats
    mistakes: int  # Of a linear classifier on two such axes, over all the folds.


class Clouds(NamedTuple):
    """One bell-shaped cloud for each class, and the regions in which each is the most probable."""

    gaussians: list[Gaussian]
    regions: Ints


def discriminants(plane: Plane) -> tuple[Floats, Floats]:
    """Each class's weights, as a row, and its constant."""
    X, y = plane.data.train.X, plane.data.train.y
    centres = np.array([X[y == at].mean(axis=0) for at in range(len(plane.class_ids))])
    fit = centres, np.cov((X - centres[y]).T, bias=True), plane.data.counts / len(y)
    constants = discriminant(np.zeros(2), *fit)
    return (discriminant(np.eye(2), *fit) - constants).T, constants


def shared_and_own_clouds(plane: Plane) -> list[Clouds]:
    """Those of LDA, which share a covariance, and those of QDA, which do not."""
    X, y, priors = plane.data.train.X, plane.data.train.y, plane.data.counts / len(plane.data.train)
    own = [
        Gaussian(X[y == at].mean(axis=0), np.cov(X[y == at].T, bias=True)) for at in np.unique(y)
    ]
    pooled = np.average([each.covariance for each in own], axis=0, weights=priors)

    def clouds(gaussians: list[Gaussian]) -> Clouds:
        scores = []
        for (mean, covariance), prior in zip(gaussians, priors, strict=True):
            gaps = plane.grid() - mean
            far = (gaps @ np.linalg.inv(covariance) * gaps).sum(axis=1)
            scores.append(np.log(prior) - (far + np.log(np.linalg.det(covariance))) / 2)
        return Clouds(gaussians, np.argmax(scores, axis=0).reshape(GRID[::-1]).astype(np.uint8))

    return [clouds([Gaussian(each.mean, pooled) for each in own]), clouds(own)]


def reduce_digits(digits: Dataset) -> list[Reduction]:
    """By LDA, then by PCA."""
    from sklearn.decomposition import PCA
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
    from sklearn.model_selection import cross_val_predict
    from sklearn.pipeline import make_pipeline

    data = digits.keep(np.flatnonzero(np.isin(digits.train.y, DIGITS)))
    X, y, (train, held) = data.train.X.astype(float), data.train.y, data.folds[0]
    found = []
    for reducer in LinearDiscriminantAnalysis(), PCA(2, svd_solver="full"):
        model = make_pipeline(reducer, LinearDiscriminantAnalysis())
        mistakes = int((cross_val_predict(model, X, y, cv=data.folds) != y).sum())
        points = reducer.fit(X[train], y[train]).transform(X[held])
        found.append(Reduction(y[held], points, mistakes))
    return found
