"""Each verdict on simulated data: how often it is wrong, and how often it finds an effect.

`pytest -s` prints the rates, and `VAULTGEN_RUNS` sets the number of runs.
"""

from functools import cache

import numpy as np
import pytest
from scipy import stats
from support.worlds import (
    KINDS,
    RUNS,
    at_most,
    centroids,
    in_folds,
    nearest,
    rate,
    table_world,
    world,
)

from vaultgen.evaluation.fitting.fits import Probe
from vaultgen.evaluation.inspection.importance import importance
from vaultgen.evaluation.metrics.metric import Metric
from vaultgen.evaluation.ranking import judge
from vaultgen.evaluation.thresholds.choice import ThresholdGoal, decide
from vaultgen.evaluation.thresholds.thresholded import class_shares, fold_thresholds
from vaultgen.evaluation.uncertainty.folds import fold_estimates
from vaultgen.evaluation.uncertainty.intervals import Difference, compare, contrast
from vaultgen.evaluation.uncertainty.verdicts import beats_dummy, better, tied
from vaultgen.settings import Costs

FALSE_CALLS = at_most(0.07)
FIRST, SECOND = [0, 1], [2, 3]
AREA = Metric("roc_auc")
slow = pytest.mark.slow
in_every_world = pytest.mark.parametrize("kind", KINDS)
CONTESTS = [
    ("roc_auc", centroids),
    pytest.param("balanced_accuracy", nearest, marks=slow),
    pytest.param("average_precision", centroids, marks=slow),
]


@cache
def worlds(kind, *signal):
    return [table_world(kind, seed, signal) for seed in range(RUNS)]


def gap(data, metric=AREA, learner=centroids):
    answers = [in_folds(data, learner, columns) for columns in (FIRST, SECOND)]
    return contrast(*fold_estimates(data, metric, answers))


def textbook(data):
    """The corrected resampled t-test, as a reader would write it: the mean gap and its margin."""
    y, folds = data.train.y, data.all_folds
    first, second = (in_folds(data, centroids, columns) for columns in (FIRST, SECOND))
    pairs = zip(folds, first, second, strict=True)
    gaps = np.array([AREA.of(y[f.held], a, 2) - AREA.of(y[f.held], b, 2) for f, a, b in pairs])
    gaps = gaps[np.isfinite(gaps)]
    ratio = sum(len(f.held) for f in folds) / sum(len(f.train) for f in folds)
    error = np.sqrt((1 / len(gaps) + ratio) * gaps.var(ddof=1))
    return gaps.mean(), stats.t.ppf(0.975, len(gaps) - 1) * error


def test_the_margin_is_that_of_the_corrected_resampled_t_test():
    data = table_world("independent", 0, [1, 1, 0.5, 0.5], 300)
    assert len(data.all_folds) == 50
    assert (gap(data).gap, gap(data).margin) == pytest.approx(textbook(data))


@in_every_world
@pytest.mark.parametrize(("metric", "learner"), CONTESTS)
def test_of_two_equally_good_models_one_is_seldom_called_better(request, kind, metric, learner):
    """The test is a little eager for one nearest neighbour, whose errors pair up."""
    gaps = (gap(data, Metric(metric), learner) for data in worlds(kind, *[0.8] * 4))
    allowed = at_most(0.09) if learner is nearest else FALSE_CALLS
    assert rate(request, (each.verdict != "tie" for each in gaps)) <= allowed


@slow
@in_every_world
def test_nor_on_three_folds_without_repeats(request, kind):
    gaps = (gap(world(kind, seed, [0.8] * 4)) for seed in range(RUNS))
    assert rate(request, (each.verdict != "tie" for each in gaps)) <= FALSE_CALLS


@pytest.mark.parametrize(
    ("kind", "weaker"),
    [
        ("independent", 0.65),
        *(
            pytest.param(*each, marks=slow)
            for each in [("groups", 0.2), ("time", 0.3), ("rare", 0.2)]
        ),
    ],
)
def test_a_modest_lead_is_found_about_as_often_as_on_ten_times_ten_folds(request, kind, weaker):
    signal = 1, 1, weaker, weaker
    ours = rate(request, (better(gap(data)) for data in worlds(kind, *signal)))
    tests = (textbook(world(kind, seed, signal, folds=10, rounds=10)) for seed in range(RUNS))
    theirs = rate(request, (lead > margin for lead, margin in tests))
    assert 0.2 < theirs < 0.9
    assert ours >= theirs - at_most(0.1)


@in_every_world
def test_a_plainly_better_model_is_found(request, kind):
    calls = (better(gap(table_world(kind, seed, [2, 2, 0, 0], 480))) for seed in range(RUNS // 5))
    assert rate(request, calls) >= 0.8


@slow
def test_in_a_field_of_equals_a_given_model_is_seldom_called_worse(request):
    def worse(data):
        field = compare(
            fold_estimates(data, AREA, [in_folds(data, centroids, [at]) for at in range(8)])
        )
        return [better(field.between(field.best, at)).answer == "yes" for at in range(8)]

    calls = np.array([worse(data) for data in worlds("independent", *[0.8] * 8)])
    assert rate(request, calls.ravel()) <= 0.05
    assert rate(request, calls.any(axis=1)) <= at_most(0.15)


@slow
def test_luck_in_training_is_not_taken_for_a_lead(request):
    """As with SGD: two runs differ by far more than the scored rows explain."""
    random = np.random.default_rng(0)

    def erratic(X, y, unseen):
        return centroids(X, y, unseen) + random.normal(0, 1.5)

    gaps = (gap(data, Metric("accuracy"), erratic) for data in worlds("independent", *[0.8] * 4))
    assert rate(request, (each.verdict != "tie" for each in gaps)) <= FALSE_CALLS


def against_dummy(data, metric, learner):
    dummy = [class_shares(data, len(fold.held)) for fold in data.all_folds]
    (_, (_, *leads)), _ = judge(data, metric, [dummy, in_folds(data, learner, FIRST)])
    return beats_dummy(*leads)


@in_every_world
@pytest.mark.parametrize(("metric", "learner"), CONTESTS)
def test_noise_seldom_beats_the_dummy(request, kind, metric, learner):
    calls = (against_dummy(data, Metric(metric), learner) for data in worlds(kind, 0, 0))
    assert rate(request, calls) <= FALSE_CALLS


@in_every_world
def test_a_plain_signal_beats_the_dummy(request, kind):
    tables = (table_world(kind, seed, [2, 2]) for seed in range(RUNS // 5))
    assert rate(request, (against_dummy(data, AREA, centroids) for data in tables)) >= 0.8


@slow
@in_every_world
def test_models_that_differ_are_seldom_called_equal(request, kind):
    """Their areas are 0.9998 and 0.9895, just over the 0.01 that is negligible."""
    tables = (table_world(kind, seed, [3.6, 3.6, 2.3, 2.3], 2400) for seed in range(RUNS))
    assert rate(request, (tied(gap(data), 0.5) for data in tables)) <= FALSE_CALLS


@pytest.mark.parametrize("kind", ["independent", "groups", "rare"])
def test_with_many_rows_equal_models_are_called_equal(request, kind):
    calls = (tied(gap(table_world(kind, seed, [3] * 4, 8000)), 0.5) for seed in range(5))
    assert rate(request, calls) >= 0.8


@slow
@in_every_world
def test_an_interval_holds_the_true_score(request, kind):
    future, metric = world("independent", 10**6, [0.8] * 2, 2000).train, Metric("balanced_accuracy")

    def holds(data):
        (found,) = fold_estimates(data, metric, [in_folds(data, centroids, FIRST)])
        X, y = data.train.X[:, FIRST], data.train.y
        right = [(centroids(X[at], y[at], future.X) > 0) == future.y for at, _ in data.folds]
        return found.interval[0] <= np.mean(right) <= found.interval[1]

    assert rate(request, map(holds, worlds(kind, *[0.8] * 4))) >= 1 - at_most(0.08)


def clear_columns(data):
    random, probes = np.random.default_rng(data.seed), []
    for train, held in data.all_folds:
        copies = np.repeat(data.train.X[None, held], 1 + len(data.features), axis=0)
        for column, copy in enumerate(copies[1:]):
            copy[:, column] = random.permutation(copy[:, column])
        answers = centroids(data.train.X[train], data.train.y[train], copies)
        probes.append(Probe(held, answers, None))
    return {each.column for each in importance(data, probes).clear}


@slow
@in_every_world
def test_a_column_of_noise_seldom_matters_and_a_strong_one_does(request, kind):
    found = [clear_columns(data) for data in worlds(kind, 2, 0, 0, 0)]
    assert rate(request, (each - {0} for each in found)) <= FALSE_CALLS
    assert rate(request, (0 in each for each in found)) >= 0.8


@pytest.mark.parametrize(
    "kind", [KINDS[0], *(pytest.param(kind, marks=slow) for kind in KINDS[1:])]
)
def test_a_threshold_from_the_other_folds_does_not_flatter_the_cost(kind):
    """The reported cost, against that of the same fits and thresholds on new rows."""
    goal = ThresholdGoal(Costs(5, 1), None)
    metric = Metric("cost", 1, goal.costs)
    future = world("rare" if kind == "rare" else "independent", 10**6, [1, 1], 20_000).train

    def flattery(seed):
        data = world(kind, seed, [1, 1], folds=5)
        X, y, answers = data.train.X, data.train.y, in_folds(data, centroids, FIRST)
        chosen = fold_thresholds(y, [(data.folds, [(each, None) for each in answers])], 1, goal)
        for (train, held), given, threshold in zip(data.folds, answers, chosen, strict=True):
            flagged = centroids(X[train], y[train], future.X) >= threshold
            real = np.where(future.y, 5 * ~flagged, flagged).mean()
            yield real, metric.of(y[held], decide(given, 1, threshold), 2)

    real, reported = np.array([np.mean([*flattery(seed)], axis=0) for seed in range(RUNS)]).T
    share, error = (
        each / real.mean() for each in (np.mean(real - reported), stats.sem(real - reported))
    )
    print(f"\n{kind}: the reported cost is {share:.1%} too low, give or take {2 * error:.1%}")
    assert share < 0.02 + 2 * error


def test_no_gap_among_few_rows_is_not_equality():
    assert tied(Difference(0.9, 0.9, 0.005, resolution=0.03), 0.5).answer == "cannot tell"


def test_a_lower_cost_is_better():
    assert better(Difference(0.5, 0.7, 0.1, sign=-1))
    assert better(Difference(0.7, 0.5, 0.1, sign=-1)).answer == "no"
