import pytest
from sklearn.datasets import load_iris
from sklearn.metrics import accuracy_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB

from vaultgen.course.foundations.cross_validation.formulas import pooled_accuracy

X, Y = load_iris(return_X_y=True)


def test_pooled_accuracy():
    folds = list(StratifiedKFold(4).split(X, Y))  # Of unequal sizes.
    predicted = cross_val_predict(GaussianNB(), X, Y, cv=folds)
    right = [(predicted == Y)[held].sum() for _, held in folds]
    pooled = pooled_accuracy(right, [len(held) for _, held in folds])
    assert pooled == pytest.approx(accuracy_score(Y, predicted))
