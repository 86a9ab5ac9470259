"""Preprocesses rows, and remembers the result for a table that is not too large.

Filling gaps and encoding categories take longer than many fits, and every model asks for the same
rows.
"""

import hashlib
from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np

from vaultgen.arrays import Array
from vaultgen.data.dataset import Dataset, Subset

_LARGEST_BYTES = 1 << 24  # Of a table, and of what is made of its rows.
_KEPT_BYTES = 1 << 28
_TRANSFORMER_BYTES = 1 << 16
_known: dict[tuple[object, ...], tuple[Any, Array]] = {}


def fit_preprocessing(model: Any, data: Dataset, scale: str, train: Subset) -> Any:
    """Fits the pipeline's first step, and returns what that makes of the training rows."""

    def fit() -> tuple[Any, Any]:
        return model[0], model[0].fit_transform(data.inputs(train.X), data.labels[train.y])

    if data.kind != "table" or data.nbytes > _LARGEST_BYTES:
        return fit()[1]
    model.prepared_as_ = data.digest, scale, _hash(train.X)
    transformer, inputs = _remembered(model.prepared_as_, fit)
    model.steps[0] = "prepare", transformer
    return inputs


def preprocess(model: Any, data: Dataset, X: Array) -> Any:
    """What the pipeline's fitted first step makes of these rows."""

    def transform() -> tuple[None, Any]:
        return None, model[0].transform(data.inputs(X))

    if not hasattr(model, "prepared_as_") or X.nbytes > _LARGEST_BYTES:
        return transform()[1]
    return _remembered((*model.prepared_as_, data.features, _hash(X)), transform)[1]


def forget_preprocessing() -> None:
    _known.clear()


def _remembered(key: tuple[object, ...], compute: Callable[[], tuple[Any, Any]]) -> tuple[Any, Any]:
    """A copy of the result, since an estimator may change its inputs."""
    if key not in _known:
        found = compute()
        if not isinstance(found[1], np.ndarray) or found[1].nbytes > _LARGEST_BYTES:
            return found
        if sum(each.nbytes + _TRANSFORMER_BYTES for _, each in _known.values()) > _KEPT_BYTES:
            forget_preprocessing()
        _known[key] = found
    return deepcopy(_known[key])


def _hash(X: Array) -> bytes:
    return hashlib.sha256(np.ascontiguousarray(X, dtype=float).data).digest()
