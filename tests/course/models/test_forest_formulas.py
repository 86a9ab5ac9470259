import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from vaultgen.course.models.forest.formulas import forest_probability, gini

X, Y = load_iris(return_X_y=True)


def test_gini():
    model = DecisionTreeClassifier(max_depth=3, random_state=0).fit(X, Y)
    reaching = model.decision_path(X).toarray().T == 1
    found = [gini(np.bincount(Y[rows])) for rows in reaching]
    assert found == pytest.approx(model.tree_.impurity)


def test_the_variance_of_a_mean_of_correlated_trees():
    random = np.random.default_rng(0)
    answers = random.normal(size=50_000) + 2 * random.normal(size=(6, 50_000))
    correlation = np.corrcoef(answers)[0, 1]
    expected = answers.var() * (correlation + (1 - correlation) / len(answers))
    assert answers.mean(axis=0).var() == pytest.approx(expected, rel=0.03)


def test_forest_probability():
    forest = RandomForestClassifier(5, max_depth=2, random_state=0).fit(X, Y)
    shares = np.array([tree.predict_proba(X) for tree in forest.estimators_])
    assert forest_probability(shares) == pytest.approx(forest.predict_proba(X))
