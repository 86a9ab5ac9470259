import numpy as np
import pytest
from sklearn import metrics

from vaultgen.evaluation.formulas import decision

RANDOM = np.random.default_rng(0)
SCORES = RANDOM.random(200).round(1)  # Rounded, so that many are tied.
TRUTH = RANDOM.random(200) < SCORES


def test_decision():
    _, recalls, cuts = metrics.precision_recall_curve(TRUTH, SCORES)
    found = [decision(SCORES, cut)[TRUTH].mean() for cut in cuts]
    assert found == pytest.approx(recalls[:-1])
