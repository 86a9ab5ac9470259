import numpy as np
import pytest
from sklearn.preprocessing import MinMaxScaler, StandardScaler

from vaultgen.formulas import scaling

TRAIN, NEW = np.random.default_rng(0).normal([5, -300], [0.1, 40], size=(2, 30, 2))


def test_standardise():
    expected = StandardScaler().fit(TRAIN).transform(NEW)
    assert scaling.standardise(NEW, TRAIN) == pytest.approx(expected)


def test_min_max():
    assert scaling.min_max(NEW, TRAIN) == pytest.approx(MinMaxScaler().fit(TRAIN).transform(NEW))
