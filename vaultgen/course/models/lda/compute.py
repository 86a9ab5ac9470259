"""Two wines on Fisher's axis and on PCA's, three digits on two axes, and the discriminants."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.formulas import best_axis, fisher_ratio, scatter_of
from vaultgen.evaluation.inspection.aggregates import Gaussian
from vaultgen.evaluation.inspection.plane import GRID, Plane

from .formulas import discriminant

PAIR = (0, 2)  # Barolo and Barbera.
DIGITS = (1, 7, 8)
ANGLES = np.arange(-90, 91)


class Projection(NamedTuple):
    """Two classes on one axis."""

    angle: float  # Degrees anticlockwise from the first feature, from -90 to 90.
    means: tuple[float, float]
    scatters: tuple[float, float]
    ratio: float


class Views(NamedTuple):
    # In their own units: PCA's axis for any two standardised features is a diagonal.
    points: tuple[Floats, Floats]
    best: Projection
    widest: Projection  # The first principal component.
    joining: Projection  # From one centre to the other.
    ratios: Floats  # At each of ANGLES.


class Reduction(NamedTuple):
    """The first fold's held-out rows, on two axes that were found without them."""

    y: Ints
    points: Floats
    mistakes: int  # Of a linear classifier on two such axes, over all the folds.


class Clouds(NamedTuple):
    """One bell-shaped cloud for each class, and the regions in which each is the most probable."""

    gaussians: list[Gaussian]
    regions: Ints


def direction(angle: Floats | Ints | float) -> Floats:
    return np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])


def compare_axes(plane: Plane, pair: tuple[int, int] = PAIR) -> Views:
    first, second = (plane.data.train.X[plane.data.train.y == at] for at in pair)

    def along(axis: Floats) -> Projection:
        angle = float((np.degrees(np.arctan2(axis[1], axis[0])) + 90) % 180 - 90)
        a, b = first @ direction(angle), second @ direction(angle)
        means, scatters = (a.mean(), b.mean()), (float(scatter_of(a)), float(scatter_of(b)))
        return Projection(angle, means, scatters, float(fisher_ratio(a, b)))

    return Views(
        (first, second),
        along(best_axis(first, second)),
        along(np.linalg.eigh(np.cov(np.vstack([first, second]).T))[1][:, -1]),
        along(first.mean(axis=0) - second.mean(axis=0)),
        fisher_ratio(first @ direction(ANGLES), second @ direction(ANGLES)),
    )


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
