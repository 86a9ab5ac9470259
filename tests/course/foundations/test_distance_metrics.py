import math

import numpy as np
import pytest
from support.foundations import gaussians, lesson

from vaultgen.course.foundations.distance_metrics.compute import ORDERS, instruments
from vaultgen.course.foundations.distance_metrics.formulas import chebyshev, minkowski


@pytest.mark.parametrize(("name", "p"), [("Shaky", 2), ("Glitchy", 1), ("Bounded", math.inf)])
def test_each_distance_wins_where_the_note_recommends_it(name, p):
    accuracies = instruments()[name].accuracies
    assert ORDERS[accuracies.argmax()] == p
    assert np.diff(np.sort(accuracies))[-1] > 0.015


def test_the_metric_changes_the_querys_vote_but_little_of_the_map(tmp_path):
    draft = lesson("distance_metrics", tmp_path, gaussians(1)).draft
    assert len({ball.winner for ball in draft.values["around"].balls}) > 1
    assert 0 < draft.values["disagree"] < 0.1
    sliding = draft.figures["minkowski-neighbours"]
    assert (sliding.interactive["kind"], sliding.interactive["p"]) == ("minkowski", 2)
    assert sliding.about.built_in == "wine", "its points are published"


@pytest.mark.parametrize("p", [1, 3, 100])
def test_minkowski_is_squeezed_onto_chebyshev(p):
    a, b = np.random.default_rng(0).normal(size=(2, 50, 6))
    ratio = minkowski(a, b, p) / chebyshev(a, b)
    assert ((ratio > 1 - 1e-12) & (ratio <= 6 ** (1 / p))).all()
