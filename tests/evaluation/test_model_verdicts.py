"""The verdicts on one model, on simulated data: how often each is wrong, and what it finds.

Each false call is counted where the truth lies right at the verdict's edge. `pytest -s` prints
the rates.
"""

import os
from functools import cache

import numpy as np
import pytest
from support.worlds import KINDS, as_predictions, centroids, nearest, rate, world

from vaultgen.evaluation.inspection.importance import importance
from vaultgen.evaluation.inspection.learning_curves import diagnose, learning_curve
from vaultgen.evaluation.inspection.probes import probe_with
from vaultgen.evaluation.metrics.metric import Metric

RUNS = int(os.environ.get("VAULTGEN_RUNS", "40"))
PLAIN_RUNS = RUNS // 5
PLAIN_ROWS = {"independent": 480, "groups": 1440, "time": 1440, "rare": 960}
ALLOWED = 0.07
FIRST, SECOND, ALL = [0, 1], [2, 3], slice(None)
in_every_world = pytest.mark.parametrize(
    "kind", [KINDS[0], *(pytest.param(kind, marks=pytest.mark.slow) for kind in KINDS[1:])]
)
slow = pytest.mark.slow


def probes(data, learner, columns):
    def learn(train):
        return lambda X: as_predictions(learner(train.X[:, columns], train.y, X[:, columns]))

    return [probe_with(learn, data, number) for number in range(len(data.folds))]


def curve(data, learner, columns=ALL):
    metric = Metric("average_precision" if data.train.y.mean() < 0.2 else "roc_auc")
    return learning_curve(data, metric, probes(data, learner, columns), None)


def remembering(X, y, unseen):
    """Perfect on its training rows, and on all others exactly as good as `centroids`."""
    known = dict(zip(X[:, 0], 200.0 * y - 100, strict=True))
    scores = centroids(X, y, unseen)
    return np.array([known.get(x, score) for x, score in zip(unseen[:, 0], scores, strict=True)])


def unteachable(X, y, unseen):
    """Every fit errs in a way of its own, and by as much, however many rows it has."""
    slant = np.random.default_rng(abs(hash((len(X), X.sum())))).normal(1, 0.3)
    return unseen[:, 0] + slant * unseen[:, 1]


@cache
def equals(kind, seed):
    """Two models that are as good as each other, on either kind of row, at any size."""
    data = world(kind, seed, [1.0] * 4)
    return diagnose(curve(data, unteachable, FIRST), [curve(data, unteachable, SECOND)])


@slow
@in_every_world
def test_a_perfect_fit_that_costs_nothing_is_seldom_called_overfitting(request, kind):
    def call(seed):
        data = world(kind, seed, [1.0] * 4)
        return diagnose(curve(data, remembering, FIRST), [curve(data, centroids, SECOND)]).overfits

    assert rate(request, map(call, range(RUNS))) <= ALLOWED


@slow
@in_every_world
def test_a_model_as_good_as_its_rival_is_seldom_said_to_underfit(request, kind):
    calls = (equals(kind, seed).underfits for seed in range(RUNS))
    assert rate(request, (call.answer != "cannot tell" for call in calls)) <= ALLOWED


@slow
@in_every_world
def test_a_flat_curve_is_seldom_said_to_rise_or_to_dip(request, kind):
    assert rate(request, (equals(kind, seed).more_data for seed in range(RUNS))) <= ALLOWED
    assert rate(request, (equals(kind, seed).dip for seed in range(RUNS))) <= ALLOWED


@slow
@in_every_world
def test_a_curve_that_has_just_levelled_off_is_seldom_said_to_rise(request, kind):
    """Its one rise is about as large as the margin, and after that only luck is left."""

    def call(seed):
        data = world(kind, seed, [1.0, 1.0, 0.0])
        sizes = {data.train.X[fold.train[-1], 0]: len(fold.train) for fold in data.folds}

        def levelling(X, y, unseen):
            # In time order the folds differ in size, and each is known by its last row.
            whole = sizes[X[-1, 0]] if data.ordered else len(data.folds[0].train)
            return unteachable(X, y, unseen) + 1.5 * unseen[:, 2] * (len(X) < 0.4 * whole)

        return diagnose(curve(data, levelling), []).more_data

    assert rate(request, map(call, range(RUNS))) <= ALLOWED


@slow
@in_every_world
def test_any_of_several_useless_features_is_seldom_said_to_matter(request, kind):
    def any_call(seed):
        data = world(kind, seed, [1, 0, 0, 0, 0])
        found = importance(data, probes(data, centroids, ALL))
        return any(each.column for each in found.clear)

    assert rate(request, map(any_call, range(RUNS))) <= ALLOWED


def plain(request, calls):
    """The effect is found, and never denied."""
    calls = list(calls)
    return rate(request, calls) >= 0.8 and all(call.answer != "no" for call in calls)


@in_every_world
def test_a_feature_that_plainly_matters_is_found(request, kind):
    def call(seed):
        data = world(kind, seed, [2, 0, 0], 480)
        columns = importance(data, probes(data, centroids, ALL)).columns
        return next(each.matters for each in columns if each.column == 0)

    assert plain(request, map(call, range(PLAIN_RUNS)))


@cache
def unequals(kind, seed):
    """A model that learns only noise by heart, one that is blind, and one that sees the signal."""
    data = world(kind, seed, [0, 0, 1.4, 1.4], PLAIN_ROWS[kind])
    good = curve(data, centroids, SECOND)
    return [diagnose(curve(data, each, FIRST), [good]) for each in (nearest, unteachable)]


@in_every_world
def test_plain_overfitting_is_found(request, kind):
    assert plain(request, (unequals(kind, seed)[0].overfits for seed in range(PLAIN_RUNS)))


@in_every_world
def test_plain_underfitting_is_found(request, kind):
    assert plain(request, (unequals(kind, seed)[1].underfits for seed in range(PLAIN_RUNS)))


@in_every_world
def test_a_plainly_rising_curve_is_found(request, kind):
    def call(seed):
        data = world(kind, seed, [4, 0], 2 * PLAIN_ROWS[kind])

        def improving(X, y, unseen):
            return unseen[:, 0] + unseen[:, 1] * len(data.train) / len(X)

        return diagnose(curve(data, improving), []).more_data

    assert plain(request, map(call, range(PLAIN_RUNS)))
