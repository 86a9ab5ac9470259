"""Small experiments, each of which tests something that is often written."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.evaluation.inspection.plane import Plane

DOSES = (1, 2, 3, 4, 5, 6)  # The three largest cure.
FAR_DOSE = 40


class Correlations(NamedTuple):
    """Between a plane's two features."""

    overall: float
    within: float  # After each class's mean is taken away.
    modelled: float  # Over all classes together, in the distribution that naive Bayes fits.


class Switches(NamedTuple):
    """The dose at which a fitted model's answer turns from no to yes."""

    line: float
    sigmoid: float
    highest: float  # The line's height at the largest dose.


def correlations(plane: Plane) -> Correlations:
    X, y = plane.data.train.X, plane.data.train.y
    means = _class_means(X, y)
    # Naive Bayes keeps each feature's variance, but only the covariance between the classes.
    modelled = np.cov(means.T, bias=True)[0, 1] / X.std(axis=0).prod()
    within = np.corrcoef((X - means).T)[0, 1]
    return Correlations(float(np.corrcoef(X.T)[0, 1]), float(within), float(modelled))


def say_of_features(plane: Plane) -> Ints:
    """The answers that naive Bayes changes without each feature. The third is random numbers."""
    from sklearn.naive_bayes import GaussianNB

    y = plane.data.train.y
    X = np.column_stack(
        [plane.data.train.X, np.random.default_rng(plane.data.seed).normal(size=len(y))]
    )
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    views = [X, *(np.delete(X, column, axis=1) for column in range(3))]
    with_all, *without = (GaussianNB().fit(view, y).predict(view) for view in views)
    return np.asarray((np.array(without) != with_all).sum(axis=1))


def tied_vote(nearer: str, further: str) -> str:
    """scikit-learn's answer when a query's two neighbours disagree."""
    from sklearn.neighbors import KNeighborsClassifier

    return str(KNeighborsClassifier(2).fit([[1], [5]], [nearer, further]).predict([[0]])[0])


def classifiers_inside(classes: int) -> tuple[int, int]:
    """How many binary ones an SGDClassifier and an SVC build."""
    from sklearn.linear_model import SGDClassifier
    from sklearn.svm import SVC

    X, y = np.eye(classes).repeat(3, axis=0), np.arange(classes).repeat(3)
    sgd, svc = SGDClassifier(random_state=0).fit(X, y), SVC().fit(X, y)
    return len(sgd.intercept_), len(svc.intercept_)


def switches(doses: tuple[int, ...]) -> Switches:
    from sklearn.linear_model import LinearRegression, LogisticRegression

    X = np.array(doses)[:, None]
    cured = X[:, 0] > np.median(DOSES)
    line, curve = LinearRegression().fit(X, cured), LogisticRegression().fit(X, cured)
    return Switches(
        float((0.5 - line.intercept_) / line.coef_[0]),
        float(-curve.intercept_[0] / curve.coef_[0, 0]),
        float(line.predict(X).max()),
    )


def _class_means(X: Floats, y: Ints) -> Floats:
    """For each row, the mean of its class."""
    return np.array([X[y == label].mean(axis=0) for label in range(y.max() + 1)])[y]
