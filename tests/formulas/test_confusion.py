import numpy as np
import pytest
from sklearn.metrics import confusion_matrix

from vaultgen.formulas import confusion

# The last class is predicted, but has no rows of its own.
TRUTH, PREDICTED = np.random.default_rng(0).integers([[3], [4]], size=(2, 200))


def test_counts():
    assert (confusion.counts(TRUTH, PREDICTED, 4) == confusion_matrix(TRUTH, PREDICTED)).all()


def test_by_row():
    expected = confusion_matrix(TRUTH, PREDICTED, normalize="true")
    assert confusion.by_row(confusion_matrix(TRUTH, PREDICTED)) == pytest.approx(expected)
