"""The transformer that turns a column of texts into numbers."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from vaultgen.arrays import Array
from vaultgen.data.words import DIMENSIONS, MAX_WORDS, words_of

_TEXTS_A_DIMENSION = 4  # With fewer, the covariances of LDA and its like would be noise.


class WordWeights(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A sparse matrix of TF-IDF weights or, if `dense`, their first singular directions.

    It takes gaps and any number of texts, where scikit-learn's own steps would refuse some folds.
    """

    def __init__(self, dense: bool = False) -> None:
        self.dense = dense

    def fit(self, X: Any, y: Any = None) -> Self:
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        self.tfidf_ = TfidfVectorizer(analyzer=_terms, sublinear_tf=True, max_features=MAX_WORDS)
        weights = self.tfidf_.fit_transform(_as_texts(X))
        if self.dense:
            count = min(DIMENSIONS, max(1, len(X) // _TEXTS_A_DIMENSION), weights.shape[1])
            self.directions_ = randomized_svd(weights, count, n_iter=3, random_state=0)[2].T
        return self._reduced(weights)

    def transform(self, X: Any) -> Any:
        return self._reduced(self.tfidf_.transform(_as_texts(X)))

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        if not self.dense:
            return np.asarray(self.tfidf_.get_feature_names_out())
        numbers = range(1, self.directions_.shape[1] + 1)
        return np.array([f"direction {number}" for number in numbers], dtype=object)

    def _reduced(self, weights: Any) -> Any:
        return normalize(weights @ self.directions_) if self.dense else weights


def _as_texts(cells: Any) -> list[str]:
    return [cell if isinstance(cell, str) else "" for cell in cells]


def _terms(text: str) -> tuple[str, ...]:
    """Its words. Having none can be telling too."""
    return words_of(text) or ("(no words)",)
