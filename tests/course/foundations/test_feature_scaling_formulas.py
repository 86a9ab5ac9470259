import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler

from vaultgen.course.foundations.feature_scaling.formulas import standardise

TRAIN, NEW = np.random.default_rng(0).normal([5, -300], [0.1, 40], size=(2, 30, 2))


def test_standardise():
    expected = StandardScaler().fit(TRAIN).transform(NEW)
    assert standardise(NEW, TRAIN) == pytest.approx(expected)
