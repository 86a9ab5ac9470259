"""The formulas of models that several notes share, against scikit-learn and SciPy."""

import numpy as np
import pytest
from scipy.stats import f_oneway
from sklearn.datasets import load_wine, make_blobs
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.linear_model import LogisticRegression
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.preprocessing import scale
from sklearn.svm import SVC

from vaultgen.evaluation.formulas import (
    best_axis,
    duels,
    fisher_ratio,
    one_feature,
    one_versus_one,
    one_versus_rest,
    softmax,
)

WINES, KINDS = load_wine(return_X_y=True)
FIRST, SECOND = WINES[KINDS == 0], WINES[KINDS == 1]


def test_fisher_ratio():
    # For two groups, the F statistic is Fisher's ratio times a factor of their sizes.
    a, b = len(FIRST), len(SECOND)
    expected = f_oneway(FIRST, SECOND).statistic * (a + b) / (a * b * (a + b - 2))
    assert fisher_ratio(FIRST, SECOND) == pytest.approx(expected)


def test_best_axis():
    ours = best_axis(FIRST, SECOND)
    theirs = LinearDiscriminantAnalysis().fit(WINES[KINDS < 2], KINDS[KINDS < 2]).scalings_[:, 0]
    assert ours / ours[0] == pytest.approx(theirs / theirs[0])


SCALED, CLASSES = load_wine(return_X_y=True)
SCALED, YES = scale(SCALED[:, :3]), CLASSES == 2


def test_one_feature():
    model = LogisticRegression().fit(SCALED[:, :1], YES)
    ours = one_feature(SCALED[:, 0], model.coef_[0, 0], model.intercept_[0])
    assert ours == pytest.approx(model.predict_proba(SCALED[:, :1])[:, 1])


def test_softmax():
    model = LogisticRegression().fit(SCALED, CLASSES)
    assert softmax(model.decision_function(SCALED)) == pytest.approx(model.predict_proba(SCALED))


BLOBS, Y = make_blobs([60, 30, 20, 10], cluster_std=5, random_state=0)


def test_one_versus_rest():
    model = OneVsRestClassifier(SVC()).fit(BLOBS, Y)
    assert (one_versus_rest(model.decision_function(BLOBS)) == model.predict(BLOBS)).all()


def test_duels():
    assert duels(4) == len(OneVsOneClassifier(SVC()).fit(BLOBS, Y).estimators_)


def test_one_versus_one():
    model = SVC(kernel="linear", decision_function_shape="ovo").fit(BLOBS, Y)
    queries = np.random.default_rng(0).uniform(-20, 20, (2000, 2))
    decisions, (first, second) = model.decision_function(queries), np.triu_indices(4, 1)
    wins = np.zeros((len(queries), 4, 4), dtype=bool)
    wins[:, first, second], wins[:, second, first] = decisions > 0, decisions <= 0
    assert (wins.sum(axis=2).max(axis=1) < 3).any(), "some votes are tied"
    assert (one_versus_one(wins) == model.predict(queries)).all()
