"""Simulated data in which the truth is known, split and folded as a user's table would be."""

import numpy as np

from vaultgen.data.dataset import Dataset, Feature, Subset
from vaultgen.data.split import grouped_split, ordered_split, stratified_folds
from vaultgen.evaluation.fitting.fits import Predictions

KINDS = ("independent", "groups", "time", "rare")


def world(kind, seed, signal, rows=240):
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
        train, test, folds = grouped_split(y, groups, 0.1, 3, seed)
    elif kind == "time":
        train, test, folds = ordered_split(y, np.arange(rows) * 1.0, np.arange(rows), 0.1, 3)
    else:
        train, test, folds = np.arange(rows), np.arange(20), stratified_folds(y, 3)
    features = tuple(Feature(f"x{at}") for at in range(len(signal)))
    parts = whole.take(train), whole.take(test)
    return Dataset(
        *parts, folds, features, np.arange(2), seed, "measurements", ordered=kind == "time"
    )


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


def rate(request, calls):
    share = np.mean([bool(call) for call in calls])
    print(f"\n{request.node.name}: {share:.1%}")
    return share
