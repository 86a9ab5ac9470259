import math

import numpy as np
import pytest
from sklearn.metrics import pairwise_distances
from support.checked import checked
from support.tables import gaussians

from vaultgen.course.examples.formulas import chebyshev, euclidean, manhattan, minkowski
from vaultgen.course.foundations.distance_metrics.compute import ORDERS, instruments


@pytest.mark.parametrize(("name", "p"), [("Shaky", 2), ("Glitchy", 1), ("Bounded", math.inf)])
def test_each_distance_wins_where_the_note_recommends_it(name, p):
    accuracies = instruments()[name].accuracies
    assert ORDERS[accuracies.argmax()] == p
    assert np.diff(np.sort(accuracies))[-1] > 0.015


def test_the_metric_changes_the_querys_vote_but_little_of_the_map(tmp_path):
    draft = checked("distance_metrics", tmp_path, gaussians(1)).draft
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


A, B = np.random.default_rng(0).normal(size=(2, 6, 4))


def test_euclidean():
    assert euclidean(A[:, None], B) == pytest.approx(pairwise_distances(A, B))


def test_manhattan():
    expected = pairwise_distances(A, B, metric="manhattan")
    assert manhattan(A[:, None], B) == pytest.approx(expected)


def test_chebyshev():
    expected = pairwise_distances(A, B, metric="chebyshev")
    assert chebyshev(A[:, None], B) == pytest.approx(expected)


@pytest.mark.parametrize("p", [1, 1.5, 2, 3, np.inf])
def test_minkowski(p):
    expected = pairwise_distances(A, B, metric="minkowski", p=p)
    assert minkowski(A[:, None], B, p) == pytest.approx(expected)
