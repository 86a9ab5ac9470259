import pytest
from scipy.stats import binom

from vaultgen.course.foundations.uncertainty.formulas import standard_error


def test_standard_error():
    assert standard_error(0.85, 200) == pytest.approx(binom(200, 0.85).std() / 200)


@pytest.mark.parametrize("disagreements", [16, 64, 1000])
def test_a_lead_by_luck_stays_within_two_roots_19_times_in_20(disagreements):
    most_wins = (disagreements + 2 * disagreements**0.5) / 2
    assert 0.95 <= 1 - 2 * binom(disagreements, 0.5).sf(most_wins) < 0.98
