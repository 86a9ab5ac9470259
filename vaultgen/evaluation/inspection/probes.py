"""Refits a model in each fold: on fewer and fewer rows, and to answer with one column shuffled."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import product

import numpy as np

from vaultgen.arrays import Array, Floats, Ints
from vaultgen.data.dataset import Dataset, Fold, Subset, stratified
from vaultgen.evaluation.fitting.fits import FitFailed, Predictions, fitted, predict
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.inspection.plane import informative_features

ROWS = 1500  # Large data are probed on a sample of this size,
RARE_ROWS = 200  # or, of two classes, on one that holds so many of the rarer.
MAX_COLUMNS = 100
PATCHES = 4  # Along each side of an image.
_HALVINGS = 3
_FEWEST_ROWS = 8
_MAX_SHUFFLES = 10
_SHUFFLED_ROWS = 30_000  # Shuffles are repeated while all folds' copies stay within so many rows.
_COPIED_ROWS = 80_000  # Of many columns, fewer rows are scored, to keep one shuffle each near this.
_BATCH_ROWS = 10_000

Answering = Callable[[Array], Predictions]


@dataclass(frozen=True)
class Refit:
    rows: int  # How many it was trained on.
    held: Predictions
    recalled: Ints  # Those of its training rows that `seen_folds` deals to this fold.
    seen: Predictions  # For these.


@dataclass(frozen=True)
class Probe:
    """One fold's share of the work."""

    trials: tuple[Refit, ...]  # From the most training rows down, each with half of the last.
    # For `shuffled_folds`' rows: the second class's score or, of more classes, the answer.
    intact: Floats
    shuffled: Floats  # By group of columns, shuffle and row.


def probed_rows(data: Dataset) -> Ints:
    """The training rows to probe on: all, unless a sample would save most of the work."""
    rows = ROWS
    if len(data.labels) == 2:
        rows = max(rows, RARE_ROWS * len(data.train) // max(1, int(data.counts.min())))
    fold_of = np.zeros(len(data.train), dtype=int)
    for number, fold in enumerate(data.folds, start=1):
        fold_of[fold.held] = number
    strata = data.train.y.astype(int) * (len(data.folds) + 1) + fold_of
    return stratified(strata, rows if 3 * rows < len(strata) else len(strata), data.seed)


def seen_folds(data: Dataset) -> tuple[Fold, ...]:
    """Deals the rows out among the fits that were trained on them, each row once."""
    count, free = len(data.folds), np.ones(len(data.train), dtype=bool)
    folds = []
    for number, fold in enumerate(data.folds):
        rows = fold.train if data.ordered else data.folds[(number + 1) % count].held
        rows = np.intersect1d(rows[free[rows]], fold.train)
        free[rows] = False
        folds.append(Fold(fold.train, rows))
    return tuple(folds)


def shuffled_folds(data: Dataset) -> tuple[Fold, ...]:
    """Large classes are thinned, which saves time and changes neither of importance's metrics."""
    y, random = data.train.y[data.held], np.random.default_rng(data.seed)
    columns = PATCHES**2 if data.image_shape else min(MAX_COLUMNS, len(data.features))
    most = max(RARE_ROWS, min(ROWS, _COPIED_ROWS // columns) // len(data.labels))
    kept = [random.permutation(data.held[y == label])[:most] for label in np.unique(y)]
    rows = np.concatenate(kept)
    return tuple(Fold(fold.train, fold.held[np.isin(fold.held, rows)]) for fold in data.folds)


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


def probe_fold(data: Dataset, spec: EstimatorSpec, number: int) -> Probe:
    def learn(train: Subset) -> Answering:
        return partial(predict, fitted(data, spec, train), data)

    return probe_with(learn, data, number, spec.max_rows)


def probe_with(
    learn: Callable[[Subset], Answering], data: Dataset, number: int, cap: int | None = None
) -> Probe:
    X, (train, held) = data.train.X, data.folds[number]
    if cap and cap < len(train):
        train = train[stratified(data.train.y[train], cap, data.seed)]
    dealt = seen_folds(data)[number].held

    def trial(rows: Ints, answer: Answering) -> Refit:
        recalled = np.intersect1d(rows, dealt)
        both = answer(X[np.concatenate([held, recalled])])
        unseen, seen = taken(both, slice(len(held))), taken(both, slice(len(held), None))
        return Refit(len(rows), unseen, recalled, seen)

    whole = learn(data.train.take(train))
    trials = [trial(train, whole)]
    for halvings in range(1, _HALVINGS + 1):
        fewer = _share_of(data, train, 0.5**halvings)
        if not (_FEWEST_ROWS <= len(fewer) < trials[-1].rows and np.ptp(data.train.y[fewer])):
            break
        try:
            trials.append(trial(fewer, learn(data.train.take(fewer))))
        except FitFailed:  # Some models need more rows than this: their curve starts later.
            break
    return Probe(tuple(trials), *_shuffled(whole, data, number))


def taken(predictions: Predictions, rows: Array | slice) -> Predictions:
    scores = None if predictions.scores is None else predictions.scores[rows]
    return Predictions(predictions.predicted[rows], scores, predictions.probabilities)


def _share_of(data: Dataset, rows: Ints, share: float) -> Ints:
    """As if fewer had been collected: whole groups and, in time order, the latest rows."""
    if data.ordered:
        return rows[len(rows) - int(share * len(rows)) :]
    groups = rows if data.train.groups is None else data.train.groups[rows]
    _, first, numbers = np.unique(groups, return_index=True, return_inverse=True)
    kept = stratified(data.train.y[rows[first]], int(share * len(first)), data.seed)
    return rows[np.isin(numbers, kept)]


def _shuffled(answer: Answering, data: Dataset, number: int) -> tuple[Floats, Floats]:
    def said(X: Array) -> Floats:
        given = answer(X)
        if given.scores is None or len(data.labels) > 2:
            return given.predicted.astype(float)
        return given.scores[:, 1]

    folds, groups = shuffled_folds(data), column_groups(data)
    X, donors = data.train.X[folds[number].held], data.train.X[data.folds[number].held]
    copied = len(groups) * sum(len(fold.held) for fold in folds)
    shuffles = int(np.clip(_SHUFFLED_ROWS // copied, 1, _MAX_SHUFFLES))
    if not len(X):
        return np.zeros(0), np.zeros((len(groups), shuffles, 0))
    work, answers = list(product(groups, range(shuffles))), []
    random = np.random.default_rng([data.seed, number])
    # Many copies go into one call: most of a small call's time is overhead.
    step = max(1, _BATCH_ROWS // len(X))
    for start in range(0, len(work), step):
        batch = work[start : start + step]
        copies = np.repeat(X[None], len(batch), axis=0)
        for copy, (group, _) in zip(copies, batch, strict=True):
            copy[:, group] = donors[np.ix_(random.permutation(len(donors))[: len(X)], group)]
        answers.append(said(np.concatenate(copies)))
    return said(X), np.concatenate(answers).reshape(len(groups), shuffles, len(X))
