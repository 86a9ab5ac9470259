"""Fits a model in its folds, and has each fit answer again with one column shuffled at a time.

A fitted estimator is not kept, so this is the one chance to ask the very fits that are ranked.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from vaultgen.arrays import Array, Floats, Ints
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.fitting.fits import (
    Fit,
    FitFailed,
    Predictions,
    Probe,
    fit_and_predict,
    predict,
    predict_prepared,
    seen_rows,
)
from vaultgen.evaluation.fitting.prepared import preprocess
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.inspection.plane import informative_features

MAX_COLUMNS = 100
PATCHES = 4  # Along each side of an image.
_SHUFFLED_ROWS = 100_000  # That one model answers, over all its columns and folds.
_SHUFFLED_IMAGES = 20_000
_FEWEST_OF_A_CLASS = 20  # In each fold, whatever those limits say.
_MOST_SHUFFLES = 5  # Of each column in a fold, where the folds are few and small.
_SMALL_FOLDS = 1500  # Rows, in all.
_BATCH_ROWS = 10_000


def fit_and_probe(
    data: Dataset, round_: int, specs: Mapping[int, EstimatorSpec]
) -> tuple[Fit, ...]:
    """Fits and probes some folds of one round. `specs` are by the fold's number."""
    fits, groups = [], column_groups(data)
    for number, spec in specs.items():
        fold = data.rounds[round_].folds[number]
        train = data.train.take(fold.train)
        fit, model = fit_and_predict(data, spec, train, data.train.X[fold.held])
        if spec.class_name != "DummyClassifier":
            with suppress(FitFailed):  # It may fail on such rows, and still be ranked.
                random = np.random.default_rng([data.seed, round_, number])
                rows = _thinned(data, fold.held, len(groups), random)
                answers = _shuffled(model, data, fold.held, rows, groups, random)
                own = fold.train[seen_rows(data, spec, train)]
                seen = None if round_ else (own, predict(model, data, data.train.X[own]))
                fit = replace(fit, probe=Probe(fold.held[rows], answers, seen))
        fits.append(fit)
    return tuple(fits)


def patches(shape: tuple[int, int]) -> Ints:
    """The number of the patch that each pixel lies in, counted row by row."""
    down, across = (np.arange(side) * min(PATCHES, side) // side for side in shape)
    return np.asarray(down[:, None] * (across[-1] + 1) + across)


def column_groups(data: Dataset) -> list[Array]:
    """What is shuffled together: one column as the file has it, or a patch of pixels."""
    if data.image_shape:
        patch = patches(data.image_shape).ravel()
        return [np.flatnonzero(patch == number) for number in range(patch.max() + 1)]
    columns = list(range(len(data.features)))
    if len(columns) > MAX_COLUMNS:
        columns = list(dict.fromkeys(informative_features(data) + columns))[:MAX_COLUMNS]
    return [np.array([column]) for column in columns]


def _thinned(data: Dataset, held: Ints, columns: int, random: np.random.Generator) -> Ints:
    """The positions in `held` to score. Neither metric of importance minds a thinned class."""
    y, folds = data.train.y[held], data.all_folds
    rows = (_SHUFFLED_IMAGES if data.images else _SHUFFLED_ROWS) // (columns * len(folds))
    most = max(_FEWEST_OF_A_CLASS, rows // len(data.labels))
    kept = [random.permutation(np.flatnonzero(y == label))[:most] for label in np.unique(y)]
    shuffles = np.clip(_SMALL_FOLDS // sum(len(fold.held) for fold in folds), 1, _MOST_SHUFFLES)
    return np.tile(np.sort(np.concatenate(kept)), shuffles)


def _shuffled(
    model: Any,
    data: Dataset,
    held: Ints,
    rows: Ints,
    groups: list[Array],
    random: np.random.Generator,
) -> Floats:
    """`Probe.answers` for `held[rows]`. A shuffled column has the values of other held-out rows."""
    X = data.train.X[held]
    inputs = preprocess(model, data, X)
    answer: Callable[[Any, Dataset, Array], Predictions] = predict
    sources = [each.column for each in data.preprocessing.model_inputs(model[0])]
    # Each input comes from one column, so shuffling the inputs saves preprocessing every copy.
    if data.kind == "table" and isinstance(inputs, np.ndarray) and None not in sources:
        names = ([data.features[at].name for at in group] for group in groups)
        X, groups = inputs, [np.flatnonzero(np.isin(np.array(sources), each)) for each in names]
        answer = predict_prepared

    def copies() -> Iterator[Array]:
        yield X[rows]
        for group in groups:
            copy, donors = X[rows], random.permutation(max(len(X), len(rows))) % len(X)
            copy[:, group] = X[np.ix_(donors[: len(rows)], group)]
            yield copy

    # Many copies go into one call: most of a small call's time is overhead.
    pending, size, said = copies(), max(1, _BATCH_ROWS // len(rows)), []
    while batch := list(islice(pending, size)):
        said.append(_summary(answer(model, data, np.concatenate(batch)), len(data.labels)))
    return np.concatenate(said).reshape(-1, len(rows))


def _summary(given: Predictions, classes: int) -> Floats:
    if given.scores is None or classes > 2:
        return given.predicted.astype(float)
    return given.scores[:, 1]
