import numpy as np
import pytest
from sklearn import metrics
from support.chances import CHANCES, TRUTH

from vaultgen.course.evaluation.roc_curve.compute import compare_areas
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign

ROWS = SamplingDesign.independent(TRUTH, 0)


def test_the_area_is_held_against_guessing():
    lead, _ = compare_areas(ROWS, CHANCES)
    assert lead.first == pytest.approx(metrics.roc_auc_score(TRUTH, CHANCES))
    assert (lead.second, lead.verdict) == (0.5, "higher")
    assert lead.margin == pytest.approx(compare_areas(ROWS, CHANCES, 0 * CHANCES)[1].margin)
    assert compare_areas(ROWS, -CHANCES)[0].verdict == "lower"


def test_the_margin_between_two_areas_matches_a_bootstrap():
    random = np.random.default_rng(1)
    truth, first = TRUTH[:300], CHANCES[:300]
    second = first + random.normal(0, 0.2, 300)
    draws = random.integers(300, size=(400, 300))
    area = metrics.roc_auc_score
    gaps = [area(truth[at], first[at]) - area(truth[at], second[at]) for at in draws]
    margin = compare_areas(SamplingDesign.independent(truth, 0), first, second)[1].margin - 1 / 300
    assert margin == pytest.approx(1.96 * np.std(gaps), rel=0.15)


def test_guessed_scores_of_two_positives_seldom_pass_for_more_than_chance():
    rows, guesses = (
        SamplingDesign.independent(np.arange(75) < 2, 0),
        np.random.default_rng(0).random((100, 75)),
    )
    fooled = [compare_areas(rows, scores)[0].verdict != "tie" for scores in guesses]
    assert np.mean(fooled) < 0.08
