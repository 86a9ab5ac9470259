import pytest
from sklearn.datasets import load_wine
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import scale

from vaultgen.evaluation.formulas import one_feature, softmax

X, CLASSES = load_wine(return_X_y=True)
X, YES = scale(X[:, :3]), CLASSES == 2


def test_one_feature():
    model = LogisticRegression().fit(X[:, :1], YES)
    ours = one_feature(X[:, 0], model.coef_[0, 0], model.intercept_[0])
    assert ours == pytest.approx(model.predict_proba(X[:, :1])[:, 1])


def test_softmax():
    model = LogisticRegression().fit(X, CLASSES)
    assert softmax(model.decision_function(X)) == pytest.approx(model.predict_proba(X))
