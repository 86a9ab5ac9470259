import pytest
from scipy.stats import f_oneway
from sklearn.datasets import load_wine
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from vaultgen.evaluation.formulas import best_axis, fisher_ratio

X, Y = load_wine(return_X_y=True)
FIRST, SECOND = X[Y == 0], X[Y == 1]


def test_fisher_ratio():
    # For two groups, the F statistic is Fisher's ratio times a factor of their sizes.
    a, b = len(FIRST), len(SECOND)
    expected = f_oneway(FIRST, SECOND).statistic * (a + b) / (a * b * (a + b - 2))
    assert fisher_ratio(FIRST, SECOND) == pytest.approx(expected)


def test_best_axis():
    ours = best_axis(FIRST, SECOND)
    theirs = LinearDiscriminantAnalysis().fit(X[Y < 2], Y[Y < 2]).scalings_[:, 0]
    assert ours / ours[0] == pytest.approx(theirs / theirs[0])
