import numpy as np
import pytest
from sklearn import metrics

from vaultgen.formulas import multilabel

TRUTH, PREDICTED = np.random.default_rng(0).random((2, 200, 3)) < 0.3


def test_hamming_loss():
    expected = metrics.hamming_loss(TRUTH, PREDICTED)
    assert multilabel.hamming_loss(TRUTH, PREDICTED) == pytest.approx(expected)


def test_subset_accuracy():
    expected = metrics.accuracy_score(TRUTH, PREDICTED)
    assert multilabel.subset_accuracy(TRUTH, PREDICTED) == pytest.approx(expected)


def test_chain_rule():
    cells = metrics.confusion_matrix(TRUTH[:, 0], TRUTH[:, 1], normalize="all")
    given_first = metrics.confusion_matrix(TRUTH[:, 0], TRUTH[:, 1], normalize="true")
    factors = np.array([TRUTH[:, 0].mean(), given_first[1, 0]])
    assert multilabel.chain_rule(factors) == pytest.approx(cells[1, 0])
