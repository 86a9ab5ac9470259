import numpy as np
from sklearn.datasets import make_blobs
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier
from sklearn.svm import SVC

from vaultgen.evaluation.formulas import (
    duels,
    one_versus_one,
    one_versus_rest,
)

X, Y = make_blobs([60, 30, 20, 10], cluster_std=5, random_state=0)


def test_one_versus_rest():
    model = OneVsRestClassifier(SVC()).fit(X, Y)
    assert (one_versus_rest(model.decision_function(X)) == model.predict(X)).all()


def test_duels():
    assert duels(4) == len(OneVsOneClassifier(SVC()).fit(X, Y).estimators_)


def test_one_versus_one():
    model = SVC(kernel="linear", decision_function_shape="ovo").fit(X, Y)
    queries = np.random.default_rng(0).uniform(-20, 20, (2000, 2))
    decisions, (first, second) = model.decision_function(queries), np.triu_indices(4, 1)
    wins = np.zeros((len(queries), 4, 4), dtype=bool)
    wins[:, first, second], wins[:, second, first] = decisions > 0, decisions <= 0
    assert (wins.sum(axis=2).max(axis=1) < 3).any(), "some votes are tied"
    assert (one_versus_one(wins) == model.predict(queries)).all()
