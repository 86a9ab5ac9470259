"""Experiments with nearest neighbours."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Bools, Floats, Ints
from vaultgen.data.dataset import Dataset
from vaultgen.formulas.knn import vote
from vaultgen.settings import Metric
from vaultgen.training.fits import Predictions, fitted
from vaultgen.training.plane import Plane
from vaultgen.training.preprocessing import automatic_scale, preprocessor
from vaultgen.training.queries import distances, round_points
from vaultgen.training.recipe import Recipe
from vaultgen.training.scores import Scores
from vaultgen.training.uncertainty import Comparison, Difference, compare, difference

KNN = "sklearn.neighbors.KNeighborsClassifier"
_SWEEP = (1, 3, 5, 10, 20, 50, 150)


class Query(NamedTuple):
    point: Floats
    rows: Ints  # Its neighbours among the plane's training rows, nearest first.
    distances: Floats
    votes: Ints  # For each class.


class Sweep(NamedTuple):
    ks: tuple[int, ...]
    training: tuple[float, ...]  # On the rows that the first fold trains on.
    held_out: Comparison


class Ties(NamedTuple):
    """The test rows whose vote is tied, under two rules."""

    rows: int
    changed: int  # How many of them the rules answer differently.
    right_by_first: int
    right_by_closest: int
    accuracy: Difference  # On all test rows: the closest tied class, then the first in order.


def one_query(plane: Plane, k: int) -> Query:
    """An invented point whose neighbours are easy to see and, if possible, disagree."""
    points, y = round_points(plane), plane.data.train.y
    apart = distances(plane, points)
    rows = np.argsort(apart, axis=1, kind="stable")[:, : k + 1]
    apart = np.take_along_axis(apart, rows, axis=1)
    votes = np.rint(k * vote(y[rows[:, :k]], len(plane.class_ids))).astype(int)
    second, first = np.sort(votes, axis=1)[:, -2:].T
    clear = np.diff(apart, axis=1, prepend=0).min(axis=1) > 0.003
    outvoted = y[rows[:, 0]] != votes.argmax(axis=1)
    # The last key counts most.
    keys = -np.abs(apart[:, k - 1] - 0.5), outvoted, second > 0, clear, first > second
    at = np.lexsort(keys)[-1]
    return Query(points[at], rows[at, :k], apart[at, :k], votes[at])


def sweep_k(data: Dataset, metric: Metric) -> Sweep:
    from sklearn.neighbors import KNeighborsClassifier

    y, classes = data.train.y, len(data.labels)
    fewest = min(len(fold.train) for fold in data.folds)
    ks = tuple(k for k in _SWEEP if k <= fewest)
    predicted = np.zeros((len(ks), len(y)), dtype=int)
    training: tuple[float, ...] = ()
    for fold in data.folds:
        prepare = preprocessor(data, automatic_scale(data))
        known = prepare.fit_transform(data.inputs(data.train.X[fold.train]))
        unseen = prepare.transform(data.inputs(data.train.X[fold.held]))
        truth = y[fold.train]
        for at, k in enumerate(ks):
            model = KNeighborsClassifier(k).fit(known, truth)
            neighbours = truth[model.kneighbors(unseen, return_distance=False)]
            predicted[at, fold.held] = vote(neighbours, classes).argmax(axis=1)
        if not training:
            own = truth[model.kneighbors(known, return_distance=False)]
            answers = (vote(own[:, :k], classes).argmax(axis=1) for k in ks)
            training = tuple(Scores.of(truth, each, classes).metric(metric) for each in answers)
    return Sweep(
        ks, training, compare(y[data.held], list(predicted[:, data.held]), metric, data.seed)
    )


def break_ties(data: Dataset, recipe: Recipe, predictions: Predictions) -> Ties:
    """Given a model's answers for the test set, searches again only where its vote was tied."""
    assert predictions.scores is not None, "a vote gives probabilities"
    leading: Bools = predictions.scores == predictions.scores.max(axis=1, keepdims=True)
    tied = np.flatnonzero(leading.sum(axis=1) > 1)
    truth, first, closest = data.test.y, predictions.predicted, predictions.predicted.copy()
    if len(tied):
        model = fitted(data, recipe)
        inputs = model[0].transform(data.inputs(data.test.X[tied]))
        rows = model[-1].kneighbors(inputs, return_distance=False)
        neighbours = data.sample(recipe.max_rows).train.y[rows]
        place = np.take_along_axis(leading[tied], neighbours, axis=1).argmax(axis=1)
        closest[tied] = neighbours[np.arange(len(tied)), place]
    return Ties(
        len(tied),
        int((first != closest).sum()),
        int((first == truth)[tied].sum()),
        int((closest == truth)[tied].sum()),
        difference(truth, closest, first, "accuracy", data.seed),
    )
