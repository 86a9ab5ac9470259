"""Simulated data in which the truth is known, split and folded as a user's table would be."""

import os
from dataclasses import replace

import numpy as np
from scipy.stats import binom

from vaultgen.data.dataset import Dataset, Feature, Subset
from vaultgen.data.split import (
    Split,
    grouped_split,
    ordered_split,
    shuffled_folds,
    stratified_folds,
    usual_repeats,
)
from vaultgen.evaluation.fitting.fits import Predictions

KINDS = ("independent", "groups", "time", "rare")
RUNS = int(os.environ.get("VAULTGEN_RUNS", "30"))


def world(kind, seed, signal, rows=240, folds=3, rounds=1):
    """Two classes whose means lie `signal[j]` apart in feature j. All else is noise of variance 1.

    Groups are of 8 rows that share their class and most of their noise. In time, class and noise
    both drift, so that neighbours resemble each other. Rare positives are one row in twenty.
    """
    random, shape, groups = np.random.default_rng(seed), (rows, len(signal)), None
    noise, y = random.normal(size=shape), np.arange(rows) % (20 if kind == "rare" else 2) == 0
    if kind == "groups":
        groups = np.arange(rows) // 8
        y, noise = groups % 2 == 0, 0.95 * noise[groups] + 0.31 * random.normal(size=shape)
    if kind == "time":
        drift = np.c_[noise, random.normal(size=rows)]
        for at in range(1, rows):
            drift[at] = 0.8 * drift[at - 1] + 0.6 * drift[at]
        y, noise = drift[:, -1] > 0, drift[:, :-1]
    y = y.astype(int)
    whole = Subset(noise + np.outer(y, signal), y, np.arange(rows), groups)
    if kind == "groups":
        split = grouped_split(y, groups, 0.1, folds, seed, rounds)
    elif kind == "time":
        split = ordered_split(y, np.arange(rows) * 1.0, np.arange(rows), 0.1, folds, rounds)
    else:
        repeats = shuffled_folds(y, folds, rounds - 1, seed)
        split = Split(np.arange(rows), np.arange(20), stratified_folds(y, folds), repeats)
    features = tuple(Feature(f"x{at}") for at in range(len(signal)))
    parts = whole.take(split.train), whole.take(split.test)
    data = Dataset(*parts, split.folds, features, np.arange(2), seed, "measurements")
    return replace(data, ordered=kind == "time", repeats=split.repeats)


def table_world(kind, seed, signal, rows=240):
    """With the folds and repeats of a new vault."""
    return world(kind, seed, signal, rows, 5, usual_repeats(rows, len(signal)))


def centroids(X, y, unseen):
    """A steady learner."""
    means = np.array([X[y == label].mean(axis=0) for label in (0, 1)])
    return (unseen - means.mean(axis=0)) @ (means[1] - means[0])


def nearest(X, y, unseen):
    """A jumpy one."""
    apart = np.linalg.norm(unseen[:, None] - X, axis=2)
    return apart[:, y == 0].min(axis=1) - apart[:, y == 1].min(axis=1)


def as_predictions(scores):
    return Predictions((scores > 0).astype(int), np.c_[-scores, scores], False)


def out_of_fold(data, learner, columns):
    X, y, scores = data.train.X[:, columns], data.train.y, np.zeros(len(data.train))
    for train, held in data.folds:
        scores[held] = learner(X[train], y[train], X[held])
    return as_predictions(scores[data.held])


def in_folds(data, learner, columns):
    """The learner's predictions in every fold of every round."""
    X, y = data.train.X[:, columns], data.train.y
    return [as_predictions(learner(X[train], y[train], X[held])) for train, held in data.all_folds]


def at_most(share):
    """The highest rate that so few runs could show of a true rate of `share`."""
    return binom.ppf(0.975, RUNS, share) / RUNS


def rate(request, calls):
    share = np.mean([bool(call) for call in calls])
    print(f"\n{request.node.name}: {share:.1%}")
    return share
