import numpy as np
import pytest
from sklearn import metrics

from vaultgen.course.evaluation.roc_or_pr.formulas import precision_at
from vaultgen.evaluation.metrics.formulas import false_positive_rate, recall

ACTUAL, PREDICTED = np.random.default_rng(0).random((2, 200)) < [[0.3], [0.4]]
TN, FP, FN, TP = metrics.confusion_matrix(ACTUAL, PREDICTED).ravel()


@pytest.mark.parametrize("share", [0.5, 0.001])
def test_precision_at(share):
    weights = np.where(ACTUAL, share / ACTUAL.sum(), (1 - share) / (~ACTUAL).sum())
    expected = metrics.precision_score(ACTUAL, PREDICTED, sample_weight=weights)
    tpr, fpr = recall(TP, FN), false_positive_rate(FP, TN)
    assert precision_at(share, tpr, fpr) == pytest.approx(expected)
