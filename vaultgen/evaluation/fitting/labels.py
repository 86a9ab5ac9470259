"""Lets any estimator be fitted on the user's class labels.

A model is given those labels, so that its scorers, its `pos_label` and its own code can name them.
Only a part that cannot take them, such as XGBoost, gets the classes numbered from 0, and its class
weights renamed to suit.
"""

import inspect
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from vaultgen.arrays import Array

_NOT_IN_NAMES = re.compile(r'[\[\]<{}",:]')  # XGBoost and LightGBM refuse such columns.
_TRIAL_ROWS = 100


def by_label(model: Any, labels: Sequence[Any], positive: Any = None) -> Any:
    """Wraps each part that may need it in a `LabelAdapter`. Changes the model in place.

    `positive` is the label that True stands for, where one class is set against the rest.
    """
    weighted = _has_weights(model)

    def adapted(value: Any) -> Any:
        before = _contents(value)
        inner = {key: adapted(each) for key, each in before.items()}
        changed = {key: each for key, each in inner.items() if each is not before[key]}
        if not is_estimator(value):
            whole = inner if isinstance(value, dict) else inner.values()
            return type(value)(whole) if changed else value
        if changed and hasattr(value, "set_params"):
            value.set_params(**changed)
        return (
            LabelAdapter(value, labels, positive) if _may_need_adapter(value, weighted) else value
        )

    return adapted(model) if needs_adapter(model) else model


def needs_adapter(model: Any) -> bool:
    """Whether `by_label` would wrap any part of the model."""
    weighted = _has_weights(model)
    return any(_may_need_adapter(part, weighted) for part in parts(model))


def parts(model: Any) -> list[Any]:
    """The model and every estimator inside it, a search's candidates included."""
    return [value for _, value in _walk(model) if is_estimator(value)]


def is_estimator(value: Any) -> bool:
    return hasattr(value, "get_params") and hasattr(value, "fit") and not isinstance(value, type)


def from_scikit_learn(code: Any) -> bool:
    return str(getattr(code, "__module__", "")).startswith("sklearn.")


def without_adapter(estimator: Any) -> Any:
    """The estimator inside a `LabelAdapter`, or any other estimator as it is."""
    return estimator.inner if isinstance(estimator, LabelAdapter) else estimator


class LabelAdapter:
    """Wraps a classifier, and numbers the classes for it if it cannot take their labels.

    It has the parameters and attributes of the classifier.
    """

    def __init__(self, estimator: Any, labels: Sequence[Any], positive: Any = None) -> None:
        self._declared, self._labels, self._positive = estimator, list(labels), positive
        self.inner = estimator
        self.numbered: Array | None = None  # The classes, if `inner` knows them by position.
        self._fitted = False

    def fit(self, X: Any, y: Any, sample_weight: Any = None, **more: Any) -> "LabelAdapter":
        classes, positions = np.unique(y, return_inverse=True)
        declared = self._declared.get_params().get("class_weight")
        weights = self._weights(declared, classes)
        self._fitted, self.numbered = True, None
        if not (weights and _may_mistake(self._declared, classes)):
            named = dict(zip(classes.tolist(), weights, strict=True)) if weights else declared
            try:
                self._fit(X, y, named, sample_weight, more)
                if _answers_in(classes, self.inner, X):
                    return self
            except Exception:
                if _are_positions(classes) and _plainly_named(X) is X:
                    raise  # A second try would be the same.
        self.numbered = classes
        named = dict(enumerate(weights)) if weights else declared
        self._fit(_plainly_named(X), positions, named, sample_weight, more)
        return self

    def _fit(self, X: Any, y: Any, weights: Any, by_row: Any, more: dict[str, Any]) -> None:
        from sklearn.base import clone
        from sklearn.utils.class_weight import compute_sample_weight

        self.inner = self._declared
        if weights is not None and _swallows_weights(self._declared):
            by_row = compute_sample_weight(weights, y) * (1 if by_row is None else by_row)
            weights = None
        if weights != self._declared.get_params().get("class_weight"):
            self.inner = clone(self._declared)
            self.inner.set_params(class_weight=weights)
        self.inner.fit(X, y, **more, **({} if by_row is None else {"sample_weight": by_row}))

    def _weights(self, weights: Any, classes: Array) -> list[float]:
        """The weight of each class. Empty unless `weights` is a dict by the user's labels."""
        labels = self._labels
        if not isinstance(weights, dict) or not weights.keys() <= set(labels):
            return []
        if classes.dtype == bool and self._positive is not None and len(labels) > 2:
            return [weights.get(self._positive, 1) if yes else 1 for yes in classes]
        if set(classes.tolist()) <= set(labels):
            return [weights.get(label, 1) for label in classes.tolist()]
        # An ensemble, such as a vote, has numbered the classes before handing them on.
        return [weights.get(label, 1) for label in labels] if len(classes) == len(labels) else []

    def predict(self, X: Any, **more: Any) -> Any:
        if self.numbered is None:
            return self.inner.predict(X, **more)
        return self.numbered[np.ravel(self.inner.predict(_plainly_named(X), **more)).astype(int)]

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        if self.numbered is None and sample_weight is None:
            return float(self.inner.score(X, y))
        return float(np.average(self.predict(X) == np.asarray(y), weights=sample_weight))

    def get_params(self, deep: bool = True) -> Any:
        return self._declared.get_params(deep=deep)

    def set_params(self, **params: Any) -> "LabelAdapter":
        self._declared.set_params(**params)
        return self

    def __sklearn_clone__(self) -> "LabelAdapter":
        from sklearn.base import clone

        return LabelAdapter(clone(self._declared), self._labels, self._positive)

    def __sklearn_is_fitted__(self) -> bool:
        return self._fitted or hasattr(self.inner, "classes_")

    def __repr__(self) -> str:
        return repr(self._declared)

    def __getattr__(self, name: str) -> Any:
        if "numbered" not in vars(self):  # While it is being copied or unpickled.
            raise AttributeError(name)
        if (classes := self.numbered) is None:
            return getattr(self.inner, name)
        if name == "classes_":
            return classes
        found = getattr(self.inner, name)
        if name == "staged_predict":
            return lambda X: (classes[stage] for stage in found(_plainly_named(X)))
        if name not in ("predict_proba", "predict_log_proba", "decision_function"):
            return found

        def method(X: Any, **more: Any) -> Any:
            return found(_plainly_named(X), **more)

        method.__name__ = name  # scikit-learn tells probabilities from scores by it.
        return method


def _contents(value: Any) -> dict[Any, Any]:
    if is_estimator(value):
        return dict(value.get_params(deep=False))
    if type(value) in (list, tuple):
        return dict(enumerate(value))
    return value if type(value) is dict else {}


def _walk(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    """Every value at any depth, with the name of the nearest parameter that holds it."""
    yield key, value
    for name, each in _contents(value).items():
        yield from _walk(each, name if isinstance(name, str) else key)


def _has_weights(model: Any) -> bool:
    return any(key.endswith("class_weight") and isinstance(v, dict) for key, v in _walk(model))


def _may_need_adapter(part: Any, weighted: bool) -> bool:
    """Whether it is a classifier from another library, or one that may get class weights.

    scikit-learn's own classifiers take any labels, but not all of them weigh by label.
    """
    from sklearn.utils import get_tags

    if not hasattr(part, "predict") or isinstance(part, LabelAdapter):
        return False
    with suppress(AttributeError):  # An estimator need not have tags.
        if get_tags(part).estimator_type not in ("classifier", None):
            return False
    return not from_scikit_learn(type(part)) or (weighted and "class_weight" in _contents(part))


def _are_positions(classes: Array) -> bool:
    return bool(classes.tolist() == list(range(len(classes))))


def _may_mistake(estimator: Any, classes: Array) -> bool:
    """Whether it could read a numeric label in `class_weight` as a position.

    Some of scikit-learn's classifiers do.
    """
    inherits = any(from_scikit_learn(vars(kind).get("fit")) for kind in type(estimator).__mro__)
    return inherits and classes.dtype.kind in "iuf" and not _are_positions(classes)


def _swallows_weights(estimator: Any) -> bool:
    """Whether it accepts `class_weight` and ignores it, as XGBoost does any unknown keyword."""
    makers = (inspect.signature(kind.__init__) for kind in inspect.getmro(type(estimator)))  # type: ignore[misc]
    declares = any("class_weight" in maker.parameters for maker in makers)
    return not declares and "sample_weight" in inspect.signature(estimator.fit).parameters


def _answers_in(classes: Array, estimator: Any, X: Any) -> bool:
    """Whether a fitted estimator predicts the labels, and not their positions."""
    known = getattr(estimator, "classes_", None)
    answers = set(np.ravel(estimator.predict(X[:_TRIAL_ROWS]) if known is None else known).tolist())
    return answers <= set(classes.tolist()) or not answers <= set(range(len(classes)))


def _plainly_named(X: Any) -> Any:
    """`X`, with column names that XGBoost and LightGBM accept."""
    names = [str(name) for name in getattr(X, "columns", ())]
    plain = [
        f"{_NOT_IN_NAMES.sub('_', name)}_{at}" if _NOT_IN_NAMES.search(name) else name
        for at, name in enumerate(names)
    ]
    return X if plain == names else X.set_axis(plain, axis="columns")
