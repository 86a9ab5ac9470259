import numpy as np
import pytest
from sklearn import metrics

from vaultgen.formulas import rates

TRUTH, PREDICTED = np.random.default_rng(0).random((2, 200)) < [[0.3], [0.4]]
TN, FP, FN, TP = metrics.confusion_matrix(TRUTH, PREDICTED).ravel()


def test_precision():
    assert rates.precision(TP, FP) == pytest.approx(metrics.precision_score(TRUTH, PREDICTED))


def test_recall():
    assert rates.recall(TP, FN) == pytest.approx(metrics.recall_score(TRUTH, PREDICTED))
