import numpy as np
import pytest
from sklearn import metrics

from vaultgen.evaluation.formulas import hamming_loss, subset_accuracy

TRUTH, PREDICTED = np.random.default_rng(0).random((2, 200, 3)) < 0.3


def test_hamming_loss():
    expected = metrics.hamming_loss(TRUTH, PREDICTED)
    assert hamming_loss(TRUTH, PREDICTED) == pytest.approx(expected)


def test_subset_accuracy():
    expected = metrics.accuracy_score(TRUTH, PREDICTED)
    assert subset_accuracy(TRUTH, PREDICTED) == pytest.approx(expected)
