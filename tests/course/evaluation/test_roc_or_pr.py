import numpy as np
import pytest
from sklearn import metrics

from vaultgen.course.evaluation.roc_or_pr.compute import at_rarities
from vaultgen.course.evaluation.roc_or_pr.formulas import precision_at
from vaultgen.evaluation.metrics.formulas import false_positive_rate, recall


def test_rarer_positives_are_the_same_as_copied_negatives():
    truth, scores = np.array([True, False, True, False]), np.array([0.9, 0.8, 0.7, 0.1])
    (curve,) = at_rarities(truth, scores, (10,))
    copies = np.where(truth, 1, 9)
    expected = metrics.average_precision_score(truth.repeat(copies), scores.repeat(copies))
    assert (curve.prevalence, curve.average_precision) == pytest.approx((0.1, expected))


ACTUAL, PREDICTED = np.random.default_rng(0).random((2, 200)) < [[0.3], [0.4]]
TN, FP, FN, TP = metrics.confusion_matrix(ACTUAL, PREDICTED).ravel()


@pytest.mark.parametrize("share", [0.5, 0.001])
def test_precision_at(share):
    weights = np.where(ACTUAL, share / ACTUAL.sum(), (1 - share) / (~ACTUAL).sum())
    expected = metrics.precision_score(ACTUAL, PREDICTED, sample_weight=weights)
    tpr, fpr = recall(TP, FN), false_positive_rate(FP, TN)
    assert precision_at(share, tpr, fpr) == pytest.approx(expected)
