import numpy as np
import pytest

from vaultgen.evaluation.uncertainty.intervals import share_interval
from vaultgen.evaluation.uncertainty.shares import share_bounds


@pytest.mark.parametrize("hits", [0, 7, 40])
def test_independent_rows_get_wilsons_interval(hits):
    rows = np.arange(40)
    assert share_bounds(rows < hits, rows) == pytest.approx(np.array(share_interval(hits, 40)))


@pytest.mark.parametrize(("share", "groups"), [(0.5, 8), (0.5, 30), (0.9, 12), (0.9, 30)])
@pytest.mark.parametrize("likeness", [0.05, 0.5, 0.95])
def test_the_interval_covers_the_share_when_rows_come_in_groups(share, groups, likeness):
    random, units, weight = np.random.default_rng(0), np.arange(groups * 8) // 8, 1 / likeness - 1
    chances = random.beta(share * weight, (1 - share) * weight, (500, groups))[:, units]
    samples = random.random(chances.shape) < chances
    low, high = np.transpose([share_bounds(hits, units) for hits in samples])
    assert np.mean((share < low) | (high < share)) <= 0.07
    assert np.mean(high - low) < 0.7
