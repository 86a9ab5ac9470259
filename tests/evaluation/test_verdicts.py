"""Each verdict on simulated data: how often it is wrong, and whether it finds a plain effect.

`pytest -s` prints the rates.
"""

import os

import numpy as np
import pytest
from support.worlds import KINDS, as_predictions, centroids, nearest, out_of_fold, rate, world

from vaultgen.evaluation.metrics.metric import Metric
from vaultgen.evaluation.uncertainty.intervals import (
    Difference,
    compare,
    contrast,
    contrast_with_baseline,
    estimate,
)
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign
from vaultgen.evaluation.uncertainty.verdicts import beats_dummy, better, tied

RUNS = int(os.environ.get("VAULTGEN_RUNS", "150"))
ALLOWED = 0.07
FIRST, SECOND = [0, 1], [2, 3]
slow = pytest.mark.slow
METRICS = [
    "balanced_accuracy",
    *(pytest.param(m, marks=slow) for m in ("roc_auc", "average_precision")),
]
LEARNERS = [pytest.param(centroids, marks=slow), nearest]
in_every_world = pytest.mark.parametrize("kind", KINDS)


def gap(data, metric, learner=centroids):
    design = SamplingDesign.held_out(data)
    answers = (out_of_fold(data, learner, columns) for columns in (FIRST, SECOND))
    return contrast(*(estimate(design, Metric(metric), each) for each in answers))


def against_dummy(data, metric, learner):
    design, answers = SamplingDesign.held_out(data), out_of_fold(data, learner, FIRST)
    both = answers, as_predictions(np.zeros(len(design.truth)))
    chance_metric = "roc_auc" if Metric(metric).rank_based else "balanced_accuracy"
    gaps = (
        contrast_with_baseline(*(estimate(design, Metric(m), each) for each in both))
        for m in (metric, chance_metric)
    )
    return beats_dummy(*gaps)


@in_every_world
@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("metric", METRICS)
def test_of_two_equally_good_models_one_is_seldom_called_better(request, kind, learner, metric):
    calls = (better(gap(world(kind, s, [0.8] * 4), metric, learner)) for s in range(RUNS))
    assert rate(request, (call.answer != "cannot tell" for call in calls)) <= ALLOWED


@in_every_world
@pytest.mark.parametrize("metric", METRICS)
def test_a_plainly_better_model_is_found(request, kind, metric):
    calls = (better(gap(world(kind, s, [2, 2, 0, 0], 480), metric)) for s in range(30))
    assert rate(request, calls) >= 0.8


@slow
def test_a_field_of_equal_models_seldom_has_a_winner(request):
    def any_call(data):
        answers = (out_of_fold(data, nearest, [at]) for at in range(8))
        field = compare(
            [estimate(SamplingDesign.held_out(data), Metric("accuracy"), a) for a in answers]
        )
        return any(pair.verdict != "tie" for pair in field.pairs.values())

    calls = (any_call(world("independent", s, [0.8] * 8)) for s in range(RUNS // 2))
    assert rate(request, calls) <= ALLOWED


@slow
def test_luck_in_training_is_not_taken_for_a_lead(request):
    """As with SGD on many rows: two runs differ by far more than the scored rows explain."""

    def call(seed):
        data, random = world("independent", seed, [1, 1, 1, 1], 900), np.random.default_rng(seed)

        def erratic(X, y, unseen):
            return centroids(X, y, unseen) + random.normal(0, 1.5)

        return better(gap(data, "accuracy", erratic)).answer != "cannot tell"

    assert rate(request, map(call, range(2 * RUNS))) <= ALLOWED


@in_every_world
@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("metric", [*METRICS, pytest.param("f1_macro", marks=slow)])
def test_noise_seldom_beats_the_dummy(request, kind, learner, metric):
    calls = (against_dummy(world(kind, s, [0, 0]), metric, learner) for s in range(RUNS))
    assert rate(request, calls) <= ALLOWED


@in_every_world
@pytest.mark.parametrize("metric", METRICS)
def test_a_plain_signal_beats_the_dummy(request, kind, metric):
    calls = (against_dummy(world(kind, s, [2, 2]), metric, centroids) for s in range(30))
    assert rate(request, calls) >= 0.8


@slow
@in_every_world
def test_models_that_differ_are_seldom_called_equal(request, kind):
    """Their areas are 0.9998 and 0.9895, just over the 0.01 that is negligible."""
    calls = (
        tied(gap(world(kind, s, [3.6, 3.6, 2.3, 2.3], 2400), "roc_auc"), 0.5) for s in range(40)
    )
    assert rate(request, calls) <= ALLOWED


@pytest.mark.parametrize("kind", ["independent", "groups", "rare"])
def test_with_many_rows_equal_models_are_called_equal(request, kind):
    calls = (tied(gap(world(kind, s, [3] * 4, 8000), "roc_auc"), 0.5) for s in range(5))
    assert rate(request, calls) >= 0.8


@slow
@in_every_world
def test_an_interval_holds_the_true_score(request, kind):
    def holds(seed):
        data = world(kind, seed, [1, 1])
        answers = out_of_fold(data, centroids, FIRST)
        low, high = estimate(
            SamplingDesign.held_out(data), Metric("balanced_accuracy"), answers
        ).interval
        X, y, future = data.train.X, data.train.y, world("independent", 10**6, [1, 1], 4000).train
        right = [(centroids(X[at], y[at], future.X) > 0) == future.y for at, _ in data.folds]
        return low <= np.mean(right) <= high

    assert rate(request, map(holds, range(RUNS))) >= 0.88


def test_no_gap_among_few_rows_is_not_equality():
    assert tied(Difference(0.9, 0.9, 0.005, resolution=0.03), 0.5).answer == "cannot tell"


def test_a_lower_cost_is_better():
    assert better(Difference(0.5, 0.7, 0.1, sign=-1))
    assert better(Difference(0.7, 0.5, 0.1, sign=-1)).answer == "no"
