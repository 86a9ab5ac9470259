import numpy as np
import pytest
from sklearn.metrics import brier_score_loss

from vaultgen.course.foundations.bias_variance.compute import JUMPY, SOUND, STIFF, gardens
from vaultgen.course.foundations.bias_variance.formulas import decomposition

FOUND = gardens()


def test_bias_gives_way_to_variance_and_the_best_model_lies_between():
    stiff, jumpy = FOUND.parts[STIFF], FOUND.parts[JUMPY]
    assert stiff.bias_squared > 10 * stiff.variance
    assert jumpy.variance > 10 * jumpy.bias_squared
    assert min(FOUND.parts, key=lambda bands: FOUND.parts[bands].error) == SOUND
    assert min(stiff.error, jumpy.error) > FOUND.parts[SOUND].error + 0.015


def test_more_seeds_help_only_the_jumpy_model():
    stiff, jumpy = FOUND.growth[STIFF], FOUND.growth[JUMPY]
    assert np.ptp(stiff.new) < 0.02
    assert stiff.own[-1] < FOUND.ceiling - 0.1
    assert jumpy.own[0] - jumpy.new[0] > 0.2
    assert jumpy.new[-1] > FOUND.ceiling - 0.01
    assert jumpy.new[0] > stiff.new[0], "the wider gap belongs to the better model"


def test_decomposition():
    truth, estimates = np.array([0.8, 0.3]), np.random.default_rng(0).random((6, 2))
    # Ten new samples at each place, whose labels have exactly the true shares.
    labels = (np.arange(10) < 10 * truth[:, None]).ravel()
    errors = [brier_score_loss(labels, fit.repeat(10)) for fit in estimates]
    assert decomposition(estimates, truth).error == pytest.approx(np.mean(errors))
