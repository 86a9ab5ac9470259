"""The last step of the pipeline that `vaultgen.model` gives, if the settings set a threshold."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin, clone
from sklearn.utils.metaestimators import available_if

from vaultgen.arrays import Array
from vaultgen.evaluation.fitting.fits import Predictions, class_scores
from vaultgen.evaluation.thresholds.choice import decide


class AtThreshold(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Answers `positive` where its score reaches `threshold`, and else the likeliest other class.

    Unlike scikit-learn's FixedThresholdClassifier, it also takes more than two classes.
    """

    def __init__(self, estimator: Any, positive: Any, threshold: float) -> None:
        self.estimator, self.positive, self.threshold = estimator, positive, threshold

    @classmethod
    def around(cls, fitted: Any, positive: Any, threshold: float) -> Self:
        """One that needs no fit, as it holds an estimator that has had it."""
        wrapper = cls(fitted, positive, threshold)
        wrapper.estimator_ = fitted
        return wrapper

    def fit(self, X: Any, y: Any) -> Self:
        self.estimator_ = clone(self.estimator).fit(X, y)
        return self

    @property
    def classes_(self) -> Array:
        return np.asarray(self.estimator_.classes_)

    def predict(self, X: Any) -> Array:
        scores, probabilities = class_scores(self.estimator_, X, None)
        assert scores is not None, "only a model with scores gets a threshold"
        own = Predictions(scores.argmax(axis=1), scores, probabilities)
        positive = self.classes_.tolist().index(self.positive)
        return self.classes_[decide(own, positive, self.threshold).predicted]

    @available_if(lambda self: hasattr(self.estimator, "predict_proba"))  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Any) -> Any:
        return self.estimator_.predict_proba(X)

    @available_if(lambda self: hasattr(self.estimator, "decision_function"))  # type: ignore[untyped-decorator]
    def decision_function(self, X: Any) -> Any:
        return self.estimator_.decision_function(X)
