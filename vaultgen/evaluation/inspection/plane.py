"""Two features of a data set: small enough to draw, and to work through by hand."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.data.dataset import Dataset, Subset
from vaultgen.data.split import stratified_folds
from vaultgen.evaluation.fitting.fits import fitted, predict_labels
from vaultgen.evaluation.fitting.spec import EstimatorSpec

PLANE_ROWS = 300
MAX_CLASSES = 8
MIN_CLASS_ROWS = 6
MIN_ROWS = 30
MIN_DISTINCT_VALUES = 12
GRID = (150, 110)
_CANDIDATES = 6
_LEGIBLE = 1e-6  # Values that agree to this share of their size look alike on an axis.
_ROOMY = 0.05  # Outliers must leave the bulk of the rows this share of an axis.
_RANKING_ROWS = 5000

Extent = tuple[float, float, float, float]  # Left, right, bottom and top.


@dataclass(frozen=True)
class Plane:
    """A sample of the data with two features, and the frame of its picture.

    It has no missing values, at least MIN_ROWS rows, and at least MIN_CLASS_ROWS in each class.
    """

    data: Dataset  # Its test set may be empty.
    class_ids: tuple[int, ...]  # Each class's position in the whole data set, for its colour.
    all_rows: int  # Training rows and classes of the whole data set.
    all_classes: int
    frame: Extent | None = None

    @property
    def names(self) -> tuple[str, str]:
        return self.data.features[0].name, self.data.features[1].name

    @property
    def classes(self) -> tuple[str, ...]:
        return self.data.classes

    def named_as(self, whole: Dataset) -> "Plane":
        """A copy with the class names of `whole`. A cached plane may have older ones."""
        return replace(self, data=replace(self.data, names=whole.names))

    @property
    def spread(self) -> Floats:
        """The standard deviation of each feature."""
        return np.asarray(self.data.train.X.std(axis=0))

    @property
    def extent(self) -> Extent:
        """The limits of its picture: its frame or, without one, room for every point."""
        if self.frame:
            return self.frame
        low, high = self.data.train.X.min(axis=0), self.data.train.X.max(axis=0)
        low, high = low - 0.06 * (high - low), high + 0.06 * (high - low)
        return float(low[0]), float(high[0]), float(low[1]), float(high[1])

    def grid(self) -> Floats:
        """The points of the picture, row by row from the bottom."""
        left, right, bottom, top = self.extent
        x, y = np.meshgrid(np.linspace(left, right, GRID[0]), np.linspace(bottom, top, GRID[1]))
        return np.column_stack([x.ravel(), y.ravel()])


def regions(plane: Plane, spec: EstimatorSpec) -> Ints:
    """The class that a model, fitted on the plane's two features, gives each point of the grid."""
    predicted = predict_labels(fitted(plane.data, spec), plane.data, plane.grid())
    return predicted.reshape(GRID[::-1]).astype(np.uint8)


def informative_features(data: Dataset) -> list[int]:
    """The continuous features, those whose class means differ most first. Training rows only."""
    train = data.sample(_RANKING_ROWS).train
    strength = {}
    for column, feature in enumerate(data.features):
        known = ~np.isnan(train.X[:, column])
        values, y = train.X[known, column], train.y[known]
        if feature.numeric and known.mean() > 0.5 and len(np.unique(values)) >= MIN_DISTINCT_VALUES:
            means = np.bincount(y, values) / np.maximum(np.bincount(y), 1)
            strength[column] = means[y].var() / values.var()
    return sorted(strength, key=lambda column: -strength[column])


def choose_plane(data: Dataset) -> Plane | None:
    """Of the continuous features, the pair that best separates the classes. None if none draws."""
    if data.images:
        return None
    pairs = combinations(informative_features(data)[:_CANDIDATES], 2)
    sample = data.sample(_RANKING_ROWS).train
    ranked = sorted(pairs, key=lambda pair: _overlap(sample.X[:, pair], sample.y))
    return next(filter(None, (plane_of(data, pair) for pair in ranked)), None)


def plane_of(data: Dataset, columns: tuple[int, int]) -> Plane | None:
    """The plane of these two columns. None if it has too few rows or would draw badly."""
    pair = data.select(columns)
    pair = pair.keep(np.flatnonzero(~np.isnan(pair.train.X).any(axis=1)))
    largest = np.argsort(-pair.counts, kind="stable")[:MAX_CLASSES]
    pair = pair.keep(np.flatnonzero(np.isin(pair.train.y, largest))).sample(PLANE_ROWS, PLANE_ROWS)
    ids = np.flatnonzero(pair.counts >= MIN_CLASS_ROWS)

    def usable(part: Subset) -> Subset:
        part = part.take(np.isin(part.y, ids) & ~np.isnan(part.X).any(axis=1))
        return replace(part, y=np.searchsorted(ids, part.y))

    train, test = usable(pair.train), usable(pair.test)
    if len(ids) < 2 or len(train) < MIN_ROWS or not _draws_well(train.X):
        return None
    folds = stratified_folds(train.y, 3)
    small = Dataset(train, test, folds, pair.features, data.labels[ids], data.seed, "measurements")
    return Plane(small, tuple(ids.tolist()), len(data.train), len(data.labels))


def _draws_well(X: Floats) -> bool:
    span, bulk = np.ptp(X, axis=0), np.ptp(np.quantile(X, [0.05, 0.95], axis=0), axis=0)
    return bool((span > _LEGIBLE * np.abs(X).max(axis=0)).all() and (bulk > _ROOMY * span).all())


def _overlap(X: Floats, y: Ints) -> float:
    """Wilks's lambda: the scatter within classes, as a share of all scatter."""
    complete = ~np.isnan(X).any(axis=1)
    X, y = X[complete], y[complete]
    if len(y) < MIN_ROWS or not abs(np.corrcoef(X.T)[0, 1]) < 0.9:
        return 1.0  # Two copies of one feature make a thin line of a picture.
    means = np.column_stack([np.bincount(y, column) for column in X.T])
    within = X - (means / np.maximum(np.bincount(y), 1)[:, None])[y]
    return float(np.linalg.det(np.cov(within.T)) / np.linalg.det(np.cov(X.T)))
