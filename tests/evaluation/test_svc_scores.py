"""The quick scores of an SVC are scikit-learn's."""

import numpy as np
import pytest
from sklearn.svm import SVC
from support.writing import ask

from vaultgen.evaluation.fitting.fits import fitted, predict
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.fitting.svc_scores import fast_decision_function


@pytest.fixture(scope="module")
def digits(tmp_path_factory):
    async def data(context):
        return context.data

    return ask(data, tmp_path_factory.mktemp("digits"), settings="[models.dummy]")


@pytest.mark.parametrize(
    ("params", "scale"),
    [
        ({}, "none"),
        ({"gamma": "auto", "C": 10}, "standard"),
        ({"gamma": 0.1, "class_weight": "balanced", "decision_function_shape": "ovo"}, "unit"),
    ],
)
def test_they_equal_its_own_without_asking_it_for_all_rows(digits, monkeypatch, params, scale):
    model = fitted(digits, EstimatorSpec("sklearn.svm.SVC", params, scale, max_rows=300))
    X, asked, own = np.tile(digits.test.X, (3, 1)), [], SVC.decision_function

    def counted(svc, X):
        asked.append(len(X))
        return own(svc, X)

    monkeypatch.setattr(SVC, "decision_function", counted)
    given = predict(model, digits, X)
    assert sum(asked) < 50
    assert given.scores == pytest.approx(model.decision_function(X), abs=1e-10)
    assert np.array_equal(digits.labels[given.predicted], model.predict(X))


def test_where_they_would_differ_its_own_count(digits):
    svc, X = SVC(gamma=0.001).fit(digits.train.X[:200], digits.train.y[:200]), digits.test.X
    assert np.array_equal(fast_decision_function(svc, 0.002, X), svc.decision_function(X))
