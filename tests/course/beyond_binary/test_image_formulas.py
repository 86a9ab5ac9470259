import numpy as np
import pytest
from scipy import ndimage
from sklearn import metrics

from vaultgen.course.beyond_binary.augmentation.formulas import shift
from vaultgen.course.beyond_binary.multioutput.formulas import mean_absolute_error

IMAGES = np.random.default_rng(0).integers(0, 256, (4, 6, 5))


@pytest.mark.parametrize("move", [(0, 0), (0, -1), (0, 1), (1, 0), (-1, 0), (2, -3)])
def test_shift(move):
    assert (shift(IMAGES, *move) == ndimage.shift(IMAGES, (0, *move), order=0)).all()


def test_mean_absolute_error():
    expected = metrics.mean_absolute_error(IMAGES[0], IMAGES[1])
    assert mean_absolute_error(IMAGES[0], IMAGES[1]) == pytest.approx(expected)
