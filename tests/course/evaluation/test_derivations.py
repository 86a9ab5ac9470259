"""Each folded derivation of the chapter, against a numerical route to the same result."""

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from sklearn import metrics

from vaultgen.evaluation.formulas import brier

RANDOM = np.random.default_rng(0)
SCORES = RANDOM.random(300).round(1)  # Rounded, so that many are drawn.
TRUTH = RANDOM.random(300) < SCORES
POSITIVES, NEGATIVES = SCORES[TRUTH], SCORES[~TRUTH]


def test_each_trapezoid_under_the_roc_curve_counts_its_wins_and_draws():
    across, up, thresholds = metrics.roc_curve(TRUTH, SCORES, drop_intermediate=False)
    for at, score in enumerate(thresholds[1:]):
        a, b, h = (score == POSITIVES).sum(), (score == NEGATIVES).sum(), (score < POSITIVES).sum()
        area = np.trapezoid(up[at : at + 2], across[at : at + 2])
        assert area == pytest.approx((b * h + a * b / 2) / (len(POSITIVES) * len(NEGATIVES)))


def test_the_area_is_the_chance_that_a_random_positive_wins():
    random = np.random.default_rng(1)
    first, second = (random.choice(each, 400_000) for each in (POSITIVES, NEGATIVES))
    chance = np.mean(first > second) + np.mean(first == second) / 2
    across, up, _ = metrics.roc_curve(TRUTH, SCORES)
    assert np.trapezoid(up, across) == pytest.approx(chance, abs=0.002)


@pytest.mark.parametrize(("alarm", "miss"), [(1, 9), (1, 1), (3, 2)])
def test_the_cheapest_threshold_is_the_false_alarms_share_of_the_costs(alarm, miss):
    chances = np.linspace(0, 1, 1001)
    paid = [np.where(chances >= t, (1 - chances) * alarm, chances * miss).sum() for t in chances]
    assert chances[np.argmin(paid)] == pytest.approx(alarm / (alarm + miss), abs=0.002)


def test_brier():
    assert brier(TRUTH, SCORES) == pytest.approx(metrics.brier_score_loss(TRUTH, SCORES))


@pytest.mark.parametrize("wet", [1, 5, 8])
def test_the_true_chance_has_the_best_brier_score(wet):
    days, q = np.arange(10) < wet, wet / 10
    best = minimize_scalar(lambda p: brier(days, p), bounds=(0, 1))
    assert (best.x, best.fun) == pytest.approx((q, q * (1 - q)), abs=1e-5)
    assert brier(days, 0.3) == pytest.approx((0.3 - q) ** 2 + q * (1 - q))
