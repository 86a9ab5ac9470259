"""Summarises the features or images of a data set."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Array, Bools, Floats, Ints
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.inspection.aggregates import MIN_PUBLIC_ROWS, pooled_counts, round_edges
from vaultgen.evaluation.inspection.plane import MIN_DISTINCT_VALUES, informative_features
from vaultgen.evaluation.metrics.metric import Metric
from vaultgen.evaluation.uncertainty.intervals import Difference, contrast, estimates
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign

from .single_features import SingleFeatureScores, score_single_features

SUMMARY_ROWS = 5000
_CLASSES = 8
_HISTOGRAMS, _BINS = 6, 18
_TALLIES, _LEVELS = 4, 7
_IMAGE_CLASSES, _EXAMPLES = 10, 14


class Histogram(NamedTuple):
    name: str
    edges: Floats
    counts: Array  # For each class, its rows in each bin.


class LevelCounts(NamedTuple):
    """How many rows of each class have each value of one feature."""

    name: str
    levels: tuple[str, ...]
    counts: Ints  # For each level, the rows of each class, and then of all other classes.

    def rounded_down(self) -> "LevelCounts":
        """A copy that may be published. Totals would reveal counts that were merely hidden."""
        return self._replace(counts=self.counts // MIN_PUBLIC_ROWS * MIN_PUBLIC_ROWS)


class FeatureSpread(NamedTuple):
    name: str
    mean: float
    deviation: float


class FeatureRange(NamedTuple):
    """A feature's smallest, median and largest value. Each end is one row's, so it is private."""

    name: str
    smallest: str
    median: str
    largest: str


class FeatureSummary(NamedTuple):
    """What The Dataset shows of the features."""

    class_ids: tuple[int, ...]  # The largest classes.
    histograms: tuple[Histogram, ...]  # The most informative first, as are the tallies.
    level_counts: tuple[LevelCounts, ...]
    spreads: tuple[FeatureSpread, ...]  # Of the numeric features.
    ranges: tuple[FeatureRange, ...]  # The same, on the test rows too.
    alone: SingleFeatureScores


class ClassImages(NamedTuple):
    class_ids: tuple[int, ...]
    images: Array  # For each class: its first images, and then its mean.
    blank_pixels: int  # Those that are the same in every training image.


def summarise_features(data: Dataset) -> FeatureSummary:
    sample, ids = data.sample(SUMMARY_ROWS), data.largest_classes(_CLASSES)
    train, alone = sample.train, score_single_features(sample)
    y = np.where(np.isin(train.y, ids), np.searchsorted(ids, train.y), len(ids))
    histograms = (
        _histogram(data.features[column].name, train.X[:, column], y, len(ids))
        for column in informative_features(data)[:_HISTOGRAMS]
    )
    level_counts = []
    for column in alone.order:
        feature, values = data.features[column], train.X[:, column]
        known = ~np.isnan(values)
        distinct, codes = np.unique(values[known], return_inverse=True)
        if feature.categories or len(distinct) < MIN_DISTINCT_VALUES:
            names = [feature.shown(int(v)) if feature.categories else f"{v:g}" for v in distinct]
            level_counts.append(_level_counts(feature.name, names, codes, y[known], len(ids)))
    ranked = tuple(each for each in level_counts if len(each.levels) > 1)[:_TALLIES]
    spreads = (
        FeatureSpread(feature.name, float(np.nanmean(values)), float(np.nanstd(values)))
        for feature, values in zip(data.features, data.train.X.T, strict=True)
        if feature.numeric and not (data.kind == "table" and _rests_on_few(values))
    )
    ranges = (_range(data, at) for at, feature in enumerate(data.features) if feature.numeric)
    return FeatureSummary(ids, tuple(histograms), ranked, tuple(spreads), tuple(ranges), alone)


def without_twins(
    data: Dataset, rows: Ints, twin: Bools, metric: Metric, given: Predictions, models: int
) -> Difference:
    """A model's score on those of the test `rows` that have no twin, against that on all."""
    design = SamplingDesign.tested(replace(data, test=data.test.take(rows)))
    scores = None if given.scores is None else given.scores[rows]
    given = replace(given, predicted=given.predicted[rows], scores=scores)
    whole = metric.statistic(design.truth, given, design.classes)
    others, every = estimates(design, metric, [lambda drawn: whole(drawn * ~twin), whole])
    change = contrast(others, every, models)
    left = SamplingDesign.tested(replace(data, test=data.test.take(rows[~twin])))
    if doubt := left.doubt(metric.by_class):
        return replace(change, margin=np.inf, doubt=f"without the twins {doubt}")
    return change


def pooled_histograms(data: Dataset) -> list[Histogram]:
    """The summary's histograms, with no edge or bar that rests on a few rows."""
    train, ids, found = data.sample(SUMMARY_ROWS).train, data.largest_classes(_CLASSES), []
    for column in informative_features(data)[:_HISTOGRAMS]:
        known = train.take(~np.isnan(train.X[:, column]))
        values = known.X[:, column]
        edges = round_edges(values, 2 * _BINS)
        counts = np.array([pooled_counts(values[known.y == at], edges) for at in ids])
        found.append(Histogram(data.features[column].name, edges, counts))
    return found


def class_images(data: Dataset) -> ClassImages:
    """The first images and the mean image of each of the largest classes."""
    assert data.image_shape
    X, y, ids = data.train.X, data.train.y, data.largest_classes(_IMAGE_CLASSES)
    examples = min(_EXAMPLES, int(data.counts[list(ids)].min()))
    rows = [[*X[np.flatnonzero(y == at)[:examples]], X[y == at].mean(axis=0)] for at in ids]
    images = np.array(rows, dtype=np.float32).reshape(len(ids), -1, *data.image_shape)
    return ClassImages(ids, images, int((X.min(axis=0) == X.max(axis=0)).sum()))


def _range(data: Dataset, column: int) -> FeatureRange:
    values = np.concatenate([data.train.X[:, column], data.test.X[:, column]])
    marks = np.nanmin(values), np.nanmedian(values), np.nanmax(values)
    digits = max(6, len(f"{np.nanmax(np.abs(values)):.0f}"))
    return FeatureRange(data.features[column].name, *(f"{mark:z.{digits}g}" for mark in marks))


def _rests_on_few(values: Floats) -> bool:
    """Whether nearly all rows share one value, so that the mean gives away the others."""
    known = values[~np.isnan(values)]
    return bool(np.count_nonzero(known != np.median(known)) < MIN_PUBLIC_ROWS)


def _histogram(name: str, values: Floats, y: Ints, classes: int) -> Histogram:
    known = values[~np.isnan(values)]
    # A few far values would squeeze all others into one bin; they join the outer bins instead.
    low, high = np.quantile(known, [0.005, 0.995])
    inner_low, inner_high = np.quantile(known, [0.05, 0.95])
    if bulk := inner_high - inner_low:
        low, high = max(low, inner_low - bulk), min(high, inner_high + bulk)
    edges = np.histogram_bin_edges(known, _BINS, (low, high))
    if not (known % 1).any():  # Whole numbers need bins that each hold equally many of them.
        step = np.ceil((high - low + 1) / _BINS)
        edges = np.arange(np.floor(low) - 0.5, high + step, step)
    clipped = np.clip(values, edges[0], edges[-1])
    counts = np.array([np.histogram(clipped[y == at], edges)[0] for at in range(classes)])
    return Histogram(name, edges, counts)


def _level_counts(name: str, levels: list[str], codes: Ints, y: Ints, classes: int) -> LevelCounts:
    counts = np.zeros((len(levels), classes + 1), dtype=int)
    np.add.at(counts, (codes, y), 1)
    sizes = counts.sum(axis=1)
    shown = [
        at
        for at in sorted(np.argsort(-sizes, kind="stable")[:_LEVELS])
        if sizes[at] >= MIN_PUBLIC_ROWS
    ]
    return LevelCounts(name, tuple(levels[at] for at in shown), counts[shown])
