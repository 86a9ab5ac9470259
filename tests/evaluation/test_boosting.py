"""The gradient boosting that a new vault on a table gets."""

import tomllib

import numpy as np
from sklearn.datasets import make_classification
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits

from vaultgen.environment.resources import NOTE_TEMPLATES


def accuracy(X, y):
    settings = (NOTE_TEMPLATES.parent / "table_models.toml").read_text(encoding="utf-8")
    params = tomllib.loads(settings)["models"]["boosting"]["params"]
    model, cut = HistGradientBoostingClassifier(**params, random_state=0), len(y) * 3 // 4
    with threadpool_limits(1):
        return model.fit(X[:cut], y[:cut]).score(X[cut:], y[cut:])


def test_it_learns_from_thirty_rows():
    assert accuracy(*make_classification(40, 4, class_sep=2, random_state=0)) >= 0.8


def test_a_class_of_one_row_neither_stops_nor_derails_it_on_a_large_table():
    X, y = make_classification(16_000, 10, n_informative=6, random_state=0)
    assert accuracy(X, np.r_[2, y[1:]]) > 0.92
