"""The search for weak spots, on simulated data: how often it is wrong, and what it finds."""

from dataclasses import replace

import numpy as np
import pytest
from support.worlds import KINDS, RUNS, at_most, rate, world

from vaultgen.findings.summary.effects import Effect
from vaultgen.findings.summary.weak_spots import weak_spots


def spots(kind, seed, extra):
    """Mistakes are as related as the rows are, and `extra` adds more where feature 0 is high."""
    data = world(kind, seed, [0] * 6, 960)
    held = data.train.X[data.held]
    wrong = held[:, 5] + extra * (held[:, 0] > 0) > 1
    data = data.select(range(5))
    return [spot.kind.column for spot in weak_spots(data, wrong).spots]


@pytest.mark.parametrize("kind", KINDS)
def test_a_spot_is_seldom_found_where_there_is_none(request, kind):
    assert rate(request, (spots(kind, seed, 0) for seed in range(RUNS))) <= at_most(0.07)


@pytest.mark.parametrize("kind", KINDS)
def test_a_plain_spot_is_found(request, kind):
    assert rate(request, (spots(kind, seed, 2.5)[:1] == [0] for seed in range(RUNS // 3))) >= 0.8


def test_a_base_rate_is_no_weak_spot():
    """The model knows each row's true chance: 5% on one side, and about half on the other."""
    data, random = world("independent", 0, [0, 0], 6000), np.random.default_rng(0)
    X = data.train.X
    chance = np.where(X[:, 0] > 0, 0.05, np.where(X[:, 1] > 0, 0.3, 0.7))
    y = (random.random(len(X)) < chance).astype(int)
    wrong = (chance > 0.5) != y
    assert wrong[X[:, 0] < 0].mean() > 4 * wrong[X[:, 0] > 0].mean()
    assert weak_spots(replace(data, train=replace(data.train, y=y)), wrong).spots == []


@pytest.mark.parametrize(
    ("scores", "shape"),
    [
        ([1, 3, 2.9, 5], "rises"),
        ([5, 3, 1, 1.2], "falls"),
        ([1, 5, 4, 2], "peaks"),
        ([4, 1, 2, 5], "dips"),
        ([2, 2, 2, 2], "flat"),
    ],
)
def test_a_direction_reads_the_whole_curve(scores, shape):
    assert Effect(0, np.arange(4.0), np.array(scores)[:, None]).shape(0) == shape
