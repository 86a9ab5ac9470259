"""Scores each feature by itself, numbers and categories on one scale."""

from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.data.dataset import Dataset, Feature
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.metrics.formulas import ratio
from vaultgen.evaluation.metrics.metric import Metric, Statistic
from vaultgen.evaluation.uncertainty.intervals import contrast, estimates
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign

MOST_BANDS = 10
CLASS_ROWS = 25  # A smaller class's luck would drown what the others show.
_LISTED = 8


class SingleFeature(NamedTuple):
    column: int
    name: str
    numeric: bool
    score: float  # Out of fold.
    informs: bool  # It beats a constant answer by more than noise.
    behind: bool  # The first beats it by more than noise.


class SingleFeatureScores(NamedTuple):
    best: tuple[SingleFeature, ...]  # Best first.
    order: tuple[int, ...]  # All the columns, best first.
    metric: Metric
    left_out: int  # Classes too small to take part.
    chance: float
    doubt: str  # Why noise cannot be measured, or nothing.

    @property
    def rivals(self) -> list[SingleFeature]:
        return [each for each in self.best[1:] if not each.behind]

    @property
    def lead(self) -> Literal["cannot tell", "none", "only", "tied", "clear"]:
        if self.doubt:
            return "cannot tell"
        if not any(each.informs for each in self.best):
            return "none"
        return "only" if len(self.best) == 1 else "tied" if self.rivals else "clear"


def score_single_features(whole: Dataset) -> SingleFeatureScores:
    """Ranks the features by the out-of-fold score of a simple rule on each one alone."""
    data = _large_classes(whole)
    design, count = SamplingDesign.held_out(data), len(data.features)
    metric = Metric("roc_auc" if design.classes == 2 else "balanced_accuracy")

    def statistic(bands: Ints) -> Statistic:
        return metric.statistic(design.truth, _answers(data, bands), design.classes)

    def of_column(column: int) -> Statistic:
        return statistic(_bands(data.features[column], data.train.X[:, column], design.classes))

    once = np.ones((1, len(design.truth)))
    order = sorted(range(count), key=lambda column: -of_column(column)(once)[0])
    chance, *listed = estimates(
        design, metric, [statistic(np.zeros_like(data.train.y)), *map(of_column, order[:_LISTED])]
    )
    # Any of the features could have come first, so each of them counts as a try.
    best = tuple(
        SingleFeature(
            column,
            data.features[column].name,
            data.features[column].numeric,
            each.value,
            contrast(each, chance, count).verdict == "higher",
            contrast(listed[0], each, count).verdict == "higher",
        )
        for column, each in zip(order, listed, strict=False)
    )
    left_out = len(whole.labels) - len(data.labels)
    return SingleFeatureScores(
        best, tuple(order), metric, left_out, chance.value, chance.noise.doubt
    )


def _large_classes(data: Dataset) -> Dataset:
    """The data without their small classes, unless that leaves one class or an empty fold."""
    ids = np.flatnonzero(data.counts >= CLASS_ROWS)
    kept = data.keep(np.flatnonzero(np.isin(data.train.y, ids)))
    if len(ids) < 2 or len(kept.folds) < len(data.folds):
        return data
    train = replace(kept.train, y=np.searchsorted(ids, kept.train.y))
    return replace(kept, train=train, test=train.take(slice(0)), labels=data.labels[ids])


def _bands(feature: Feature, values: Floats, classes: int) -> Ints:
    """Each row's category, or its band among equally full ones. The gaps are one more."""
    known = values[~np.isnan(values)]
    edges = np.unique(known)
    bands = min(MOST_BANDS, max(classes, int(len(values) ** 0.5 / 2)))
    if feature.numeric and len(edges) > bands:
        edges = np.unique(np.quantile(known, np.arange(1, bands + 1) / bands))
    return np.where(np.isnan(values), len(edges), np.searchsorted(edges, values))


def _answers(data: Dataset, bands: Ints) -> Predictions:
    """Out-of-fold predictions. A class's score is the share of its rows in the row's band."""
    classes, y = len(data.labels), data.train.y.astype(int)
    cells, scores = (int(bands.max()) + 1) * classes, np.zeros((len(y), classes))
    for train, held in data.folds:
        counts = np.bincount(bands[train] * classes + y[train], minlength=cells)
        counts = counts.reshape(-1, classes)
        # One more row, spread over the classes, keeps a band of a few rows from seeming sure.
        shares = ratio(counts, counts.sum(axis=0)) + 1 / len(train)
        scores[held] = (shares / shares.sum(axis=1, keepdims=True))[bands[held]]
    return Predictions(scores[data.held].argmax(axis=1), scores[data.held], True)
