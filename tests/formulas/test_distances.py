import numpy as np
import pytest
from sklearn.metrics import pairwise_distances

from vaultgen.formulas import distances

A, B = np.random.default_rng(0).normal(size=(2, 6, 4))


def test_euclidean():
    assert distances.euclidean(A[:, None], B) == pytest.approx(pairwise_distances(A, B))


def test_manhattan():
    expected = pairwise_distances(A, B, metric="manhattan")
    assert distances.manhattan(A[:, None], B) == pytest.approx(expected)


def test_chebyshev():
    expected = pairwise_distances(A, B, metric="chebyshev")
    assert distances.chebyshev(A[:, None], B) == pytest.approx(expected)


@pytest.mark.parametrize("p", [1, 1.5, 2, 3, np.inf])
def test_minkowski(p):
    expected = pairwise_distances(A, B, metric="minkowski", p=p)
    assert distances.minkowski(A[:, None], B, p) == pytest.approx(expected)
