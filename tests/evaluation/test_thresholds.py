import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics
from support.chances import CHANCES, TRUTH

from vaultgen.evaluation.thresholds.sweep import sweep
from vaultgen.evaluation.uncertainty.intervals import share_interval


def test_the_threshold_for_a_precision_is_the_lowest_that_reaches_it():
    precisions, recalls, cuts = metrics.precision_recall_curve(TRUTH, CHANCES)
    target = sweep(TRUTH, CHANCES >= 0.5, CHANCES, True, 0.9).target
    at = (precisions >= 0.9).argmax()
    assert (target.threshold, target.counts.recall) == (cuts[at], recalls[at])


def test_the_default_threshold_gives_the_models_own_answers():
    own = sweep(TRUTH, CHANCES > 0.5, CHANCES, True, 0.9).own
    assert own.threshold == 0.501
    assert list(own.counts) == metrics.confusion_matrix(TRUTH, CHANCES > 0.5).ravel().tolist()
    assert not sweep(TRUTH, TRUTH, CHANCES, True, 0.9).agrees


def test_saying_no_to_a_tied_vote_keeps_the_default_beside_one_half():
    votes = np.array([0.1, 0.5, 0.5, 0.8])
    assert sweep(np.array([0, 0, 1, 1]) == 1, votes > 0.5, votes, True, 0.9).own.threshold == 0.501


@pytest.mark.parametrize("hits", [0, 3, 20])
def test_a_shares_interval_is_wilsons(hits):
    expected = binomtest(hits, 20).proportion_ci(method="wilson")
    assert list(map(float, share_interval(hits, 20))) == pytest.approx(list(expected))
