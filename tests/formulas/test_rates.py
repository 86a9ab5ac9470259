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


def test_accuracy():
    assert rates.accuracy(TRUTH, PREDICTED) == metrics.accuracy_score(TRUTH, PREDICTED)


def test_f1():
    harmonic = rates.f1(rates.precision(TP, FP), rates.recall(TP, FN))
    assert harmonic == pytest.approx(metrics.f1_score(TRUTH, PREDICTED))


def test_f1_from_counts():
    assert rates.f1_from_counts(TP, FP, FN) == pytest.approx(metrics.f1_score(TRUTH, PREDICTED))


@pytest.mark.parametrize("beta", [0.5, 1, 2])
def test_f_beta(beta):
    expected = metrics.fbeta_score(TRUTH, PREDICTED, beta=beta)
    assert rates.f_beta(TP, FP, FN, beta) == pytest.approx(expected)


def test_specificity():
    expected = metrics.recall_score(TRUTH, PREDICTED, pos_label=False)
    assert rates.specificity(TN, FP) == pytest.approx(expected)


def test_false_positive_rate():
    (_, expected, _), _, _ = metrics.roc_curve(TRUTH, PREDICTED)
    assert rates.false_positive_rate(FP, TN) == pytest.approx(expected)


@pytest.mark.parametrize("share", [0.5, 0.001])
def test_precision_at(share):
    weights = np.where(TRUTH, share / TRUTH.sum(), (1 - share) / (~TRUTH).sum())
    expected = metrics.precision_score(TRUTH, PREDICTED, sample_weight=weights)
    tpr, fpr = rates.recall(TP, FN), rates.false_positive_rate(FP, TN)
    assert rates.precision_at(share, tpr, fpr) == pytest.approx(expected)
