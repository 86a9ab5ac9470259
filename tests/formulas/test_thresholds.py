import numpy as np
import pytest
from sklearn import metrics

from vaultgen.formulas import thresholds

RANDOM = np.random.default_rng(0)
SCORES = RANDOM.random(200).round(1)  # Rounded, so that many are tied.
TRUTH = RANDOM.random(200) < SCORES


def test_decision():
    _, recalls, cuts = metrics.precision_recall_curve(TRUTH, SCORES)
    found = [thresholds.decision(SCORES, cut)[TRUTH].mean() for cut in cuts]
    assert found == pytest.approx(recalls[:-1])


def test_average_precision():
    precisions, recalls, _ = metrics.precision_recall_curve(TRUTH, SCORES)
    area = thresholds.average_precision(precisions[-2::-1], recalls[-2::-1])
    assert area == pytest.approx(metrics.average_precision_score(TRUTH, SCORES))


def test_roc_auc():
    leads = SCORES[TRUTH][:, None] - SCORES[~TRUTH]
    area = thresholds.roc_auc((leads > 0).sum(), (leads == 0).sum(), *leads.shape)
    assert area == pytest.approx(metrics.roc_auc_score(TRUTH, SCORES))


def test_brier():
    assert thresholds.brier(TRUTH, SCORES) == pytest.approx(metrics.brier_score_loss(TRUTH, SCORES))
