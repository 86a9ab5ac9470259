import numpy as np
import pytest
from scipy import stats

from vaultgen.evaluation.formulas import corrected_share, critical_t, noise_margin
from vaultgen.evaluation.uncertainty.intervals import compare_predictions
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign


def test_noise_margin():
    """SciPy's paired bootstrap, the formula and the margin that the vault uses all agree."""
    right = np.random.default_rng(0).random((3, 400)) < [[0.9], [0.8], [0.7]]
    resampled = stats.bootstrap(
        right[:2] * 1.0,
        lambda first, second, axis: (first - second).mean(axis),
        paired=True,
        method="percentile",
        n_resamples=2000,
        rng=0,
    )
    gaps, t = resampled.bootstrap_distribution, critical_t(399, 1)
    margin = noise_margin(gaps, 1, t, 1 / 400)
    spread = stats.t.isf(0.05 / 2, 399) * resampled.standard_error
    assert margin == pytest.approx(spread + 1 / 400, 1e-3)
    rows = SamplingDesign.independent(np.ones(400), 0)
    used = compare_predictions(rows, list(right[:2] * 1), "accuracy").between(0, 1).margin
    assert used == pytest.approx(margin, rel=0.08)


def test_without_the_correction_the_margin_of_folds_is_students():
    folds = np.array([0.01, 0.05, 0.02])
    low, high = stats.ttest_1samp(folds, 0).confidence_interval()
    margin = noise_margin(folds, corrected_share(3, 0, 1), critical_t(2, 1), 0)
    assert margin == pytest.approx((high - low) / 2)
    assert corrected_share(100, 10, 90) == pytest.approx(1 / 100 + 1 / 9)
