"""What the evaluation notes work out from a classifier's scores."""

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.calibration import calibration_curve

from vaultgen.training.areas import area_difference, at_rarities, pairs
from vaultgen.training.calibration import BINS, compare_brier, reliability, share_interval
from vaultgen.training.thresholds import sweep

RANDOM = np.random.default_rng(0)
CHANCES = RANDOM.random(3000).round(3)
TRUTH = RANDOM.random(3000) < CHANCES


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


def test_the_pairs_give_the_area():
    contest = pairs(TRUTH, CHANCES)
    assert contest.against_chance.first == pytest.approx(metrics.roc_auc_score(TRUTH, CHANCES))
    assert contest.against_chance.verdict == "higher"
    assert pairs(TRUTH, -CHANCES).against_chance.verdict == "lower"


def test_the_margin_between_two_areas_matches_a_bootstrap():
    random = np.random.default_rng(1)
    truth, first = TRUTH[:300], CHANCES[:300]
    second = first + random.normal(0, 0.2, 300)
    draws = random.integers(300, size=(400, 300))
    gaps = [area_difference(truth[at], first[at], second[at]).gap for at in draws]
    margin = area_difference(truth, first, second).margin
    assert margin == pytest.approx(1.96 * np.std(gaps), rel=0.15)


def test_rarer_positives_are_the_same_as_copied_negatives():
    truth, scores = np.array([True, False, True, False]), np.array([0.9, 0.8, 0.7, 0.1])
    (curve,) = at_rarities(truth, scores, (10,))
    copies = np.where(truth, 1, 9)
    expected = metrics.average_precision_score(truth.repeat(copies), scores.repeat(copies))
    assert (curve.prevalence, curve.average_precision) == pytest.approx((0.1, expected))


def test_the_reliability_curve_is_scikit_learns():
    observed, promised = calibration_curve(TRUTH, CHANCES, n_bins=BINS)
    measured = reliability(TRUTH, CHANCES)
    assert measured.observed == pytest.approx(observed)
    assert measured.promised == pytest.approx(promised)


@pytest.mark.parametrize("hits", [0, 3, 20])
def test_a_shares_interval_is_wilsons(hits):
    expected = binomtest(hits, 20).proportion_ci(method="wilson")
    assert list(map(float, share_interval(hits, 20))) == pytest.approx(list(expected))


def test_easy_negatives_do_not_hide_overconfidence():
    truth = np.arange(5000) < 80
    measured = reliability(truth, (np.arange(5000) < 100).astype(float))
    assert measured.sure_yes == (100, 20)
    assert measured.sure_yes.overconfident
    assert not measured.sure_no.overconfident


def test_brier_scores_within_noise_are_a_tie():
    jitter = np.random.default_rng(2).normal(0, 0.05, len(TRUTH))
    compared = compare_brier(TRUTH, [CHANCES + jitter, CHANCES - jitter, CHANCES.round()])
    assert [compared.between(0, other).verdict for other in (1, 2)] == ["tie", "lower"]


def test_guessed_scores_of_two_positives_seldom_pass_for_more_than_chance():
    truth, guesses = np.arange(75) < 2, np.random.default_rng(0).random((400, 75))
    fooled = [pairs(truth, scores).against_chance.verdict != "tie" for scores in guesses]
    assert np.mean(fooled) < 0.08
