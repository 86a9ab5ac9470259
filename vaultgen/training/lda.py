"""Experiments with linear discriminant analysis."""

from itertools import combinations
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.data.dataset import Dataset
from vaultgen.formulas.lda import best_axis, discriminant, fisher_ratio, scatter_of
from vaultgen.formulas.logistic import softmax
from vaultgen.settings import Metric
from vaultgen.training.plane import Plane
from vaultgen.training.preprocessing import automatic_scale, preprocessor
from vaultgen.training.queries import most_telling, round_points
from vaultgen.training.uncertainty import Difference, difference


class Axis(NamedTuple):
    """Two classes, projected on one direction."""

    angle: float  # Degrees anticlockwise from the first feature, from -90 to 90.
    means: tuple[float, float]
    scatters: tuple[float, float]
    ratio: float


class Fisher(NamedTuple):
    classes: tuple[int, int]  # Among the plane's.
    points: tuple[Floats, Floats]  # Their rows, standardised together.
    best: Axis
    across: Axis  # At right angles to the best.
    widest: Axis  # The first principal component.
    ratios: Floats  # At each whole degree from -90 to 90.


class Discriminants(NamedTuple):
    """Each class's linear score, on the standardised features."""

    weights: Floats  # A row for each class.
    intercepts: Floats
    query: Floats


class Reduction(NamedTuple):
    """The test rows on two axes that were found on the training rows."""

    y: Ints
    by_lda: Floats
    by_pca: Floats
    axes: int  # How many LDA found.
    share: float  # Of the variance between classes, on its first two.
    scores: Difference  # Of one classifier on LDA's two axes, then on PCA's.


def direction(angle: Floats | float) -> Floats:
    return np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])


def fisher_axes(plane: Plane) -> Fisher | None:
    """For the two classes that an axis separates best. None if their rows lie along lines."""
    train = plane.data.train
    found = []
    for pair in combinations(range(len(plane.class_ids)), 2):
        both = train.X[np.isin(train.y, pair)]
        if not np.ptp(both, axis=0).all():
            continue
        first, second = ((train.X[train.y == c] - both.mean(0)) / both.std(0) for c in pair)
        within = np.vstack([first - first.mean(axis=0), second - second.mean(axis=0)])
        if np.linalg.eigvalsh(np.cov(within.T))[0] > 1e-6:
            found.append(_compare_axes(pair, first, second))
    # Scatters are sums, so the ratio is put on a common footing for pairs of different sizes.
    return max(found, key=lambda each: each.best.ratio * sum(map(len, each.points)), default=None)


def _compare_axes(pair: tuple[int, int], first: Floats, second: Floats) -> Fisher:
    def along(x: float, y: float) -> Axis:
        angle = float((np.degrees(np.arctan2(y, x)) + 90) % 180 - 90)
        a, b = first @ direction(angle), second @ direction(angle)
        means, scatters = (a.mean(), b.mean()), (float(scatter_of(a)), float(scatter_of(b)))
        return Axis(angle, means, scatters, float(fisher_ratio(a, b)))

    x, y = best_axis(first, second)
    widest = np.linalg.eigh(np.cov(np.vstack([first, second]).T))[1][:, -1]
    turning = direction(np.arange(-90, 91))
    ratios = fisher_ratio(first @ turning, second @ turning)
    return Fisher(pair, (first, second), along(x, y), along(-y, x), along(*widest), ratios)


def fit_discriminants(plane: Plane) -> Discriminants:
    """For a plane that has Fisher's axes, so that its shared covariance can be inverted."""
    X, y = plane.data.train.X, plane.data.train.y
    rows, points = ((each - X.mean(axis=0)) / X.std(axis=0) for each in (X, round_points(plane)))
    centres = np.array([rows[y == label].mean(axis=0) for label in range(len(plane.class_ids))])
    fit = centres, np.cov((rows - centres[y]).T, bias=True), plane.data.counts / len(y)
    intercepts = discriminant(np.zeros(2), *fit)
    at = most_telling(plane, round_points(plane), softmax(discriminant(points, *fit)).max(axis=1))
    weights = (discriminant(np.eye(2), *fit) - intercepts).T
    return Discriminants(weights, intercepts, points[at].round(1) + 0.0)


def reduce_to_two(data: Dataset, metric: Metric) -> Reduction | None:
    """None if the data do not give LDA two axes, or have no more than two to begin with."""
    from sklearn.decomposition import PCA
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

    prepare, y = preprocessor(data, automatic_scale(data)), data.train.y
    train = prepare.fit_transform(data.inputs(data.train.X))
    test = prepare.transform(data.inputs(data.test.X))
    classes = np.unique(y)
    if min(len(classes), train.shape[1]) < 3 or not any(
        np.ptp(train[y == label], axis=0).any() for label in classes
    ):
        return None
    lda = LinearDiscriminantAnalysis().fit(train, y)
    axes = lda.transform(test[:1]).shape[1]
    if axes < 2:
        return None
    views, answers = [], []
    for reducer in lda, PCA(2, random_state=data.seed).fit(train):
        views.append(reducer.transform(test)[:, :2])
        classifier = LinearDiscriminantAnalysis(solver="lsqr")
        answers.append(classifier.fit(reducer.transform(train)[:, :2], y).predict(views[-1]))
    share = float(lda.explained_variance_ratio_[:2].sum())
    scores = difference(data.test.y, answers[0], answers[1], metric, data.seed)
    return Reduction(data.test.y, views[0], views[1], axes, share, scores)
