import numpy as np
import pytest
from sklearn.preprocessing import StandardScaler
from support.checked import checked
from support.tables import gaussians

from vaultgen.course.foundations.feature_scaling.formulas import standardise


def test_scaling_rescues_the_wines_and_drowns_the_scans(tmp_path):
    values = checked("feature_scaling", tmp_path, gaussians(1)).draft.values
    assert values["on_wines"].standardised > values["on_wines"].unscaled + 0.2
    assert values["on_scans"].standardised < values["on_scans"].unscaled - 0.1
    parts = zip(values["bottle"], values["means"], values["spreads"], strict=True)
    proline, flavanoids = ((x - mean) / spread for x, mean, spread in parts)
    assert 0 < proline < 1 < -flavanoids


TRAIN, NEW = np.random.default_rng(0).normal([5, -300], [0.1, 40], size=(2, 30, 2))


def test_standardise():
    expected = StandardScaler().fit(TRAIN).transform(NEW)
    assert standardise(NEW, TRAIN) == pytest.approx(expected)
