"""Logistic regression on a single feature, small enough to draw and to work by hand."""

from vaultgen.data.dataset import Dataset


def one_feature_fit(data: Dataset) -> tuple[float, float]:
    """The intercept and the weight, in the feature's own units. The data have two classes."""
    from sklearn.linear_model import LogisticRegression

    X = data.train.X.astype(float)
    centre, spread = float(X.mean()), float(X.std()) or 1.0
    model = LogisticRegression().fit((X - centre) / spread, data.train.y)
    weight = float(model.coef_[0, 0]) / spread
    return float(model.intercept_[0]) - weight * centre, weight
