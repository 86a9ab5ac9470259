import numpy as np
import pytest
from scipy.stats import binom

from vaultgen.course.foundations.uncertainty import compute
from vaultgen.course.foundations.uncertainty.compute import EXAMS, RIVALS, SAMPLES, Z
from vaultgen.course.foundations.uncertainty.formulas import standard_error
from vaultgen.evaluation.uncertainty.intervals import difference
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign


def lucky_lead(marks):
    return 2 * (marks.only_a + marks.only_rival) ** 0.5


def test_nearly_every_interval_holds_the_truth_but_the_figure_has_a_miss():
    assert 0.9 * EXAMS <= compute.sittings().covering < EXAMS


@pytest.mark.parametrize(("rival", "verdict"), [("B", "higher"), ("C", "tie")])
def test_pencil_bootstrap_and_vault_give_the_same_gap_the_same_verdict(rival, verdict):
    marks, truth = RIVALS[rival], np.arange(SAMPLES) % 2
    given = np.where(compute.answers(marks), truth, 1 - truth)
    found = difference(SamplingDesign.independent(truth, 0), *given, "accuracy")
    assert (found.first, found.second, found.verdict) == (0.85, 0.79, verdict)
    by_pencil = marks.only_a - marks.only_rival > lucky_lead(marks)
    assert by_pencil == (found.gap > compute.bootstrap(marks).margin) == (verdict == "higher")


def test_the_bootstrap_agrees_with_the_formula_and_the_intervals_overlap():
    drawn, reach = compute.bootstrap(RIVALS["B"]), Z * standard_error(0.85, SAMPLES)
    low, high = np.quantile(drawn.a, [0.025, 0.975])
    assert (low, high) == pytest.approx((0.85 - reach, 0.85 + reach), abs=0.006)
    assert np.quantile(drawn.rival, 0.975) > low


def test_standard_error():
    assert standard_error(0.85, 200) == pytest.approx(binom(200, 0.85).std() / 200)


@pytest.mark.parametrize("disagreements", [16, 64, 1000])
def test_a_lead_by_luck_stays_within_two_roots_19_times_in_20(disagreements):
    most_wins = (disagreements + 2 * disagreements**0.5) / 2
    assert 0.95 <= 1 - 2 * binom(disagreements, 0.5).sf(most_wins) < 0.98
