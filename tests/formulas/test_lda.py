import numpy as np
import pytest
from scipy.stats import f_oneway
from sklearn.datasets import load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from vaultgen.formulas import lda

X, Y = load_wine(return_X_y=True)
FIRST, SECOND = X[Y == 0], X[Y == 1]


def test_fisher_ratio():
    # For two groups, the F statistic is Fisher's ratio times a factor of their sizes.
    a, b = len(FIRST), len(SECOND)
    expected = f_oneway(FIRST, SECOND).statistic * (a + b) / (a * b * (a + b - 2))
    assert lda.fisher_ratio(FIRST, SECOND) == pytest.approx(expected)


def test_best_axis():
    ours = lda.best_axis(FIRST, SECOND)
    theirs = LinearDiscriminantAnalysis().fit(X[Y < 2], Y[Y < 2]).scalings_[:, 0]
    assert ours / ours[0] == pytest.approx(theirs / theirs[0])


def test_discriminant():
    model = LinearDiscriminantAnalysis(solver="lsqr").fit(X, Y)
    ours = lda.discriminant(X, model.means_, model.covariance_, np.bincount(Y) / len(Y))
    assert ours == pytest.approx(model.decision_function(X))
