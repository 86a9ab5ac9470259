"""The first step of the pipeline that `vaultgen.model` gives for a user's table."""

import warnings
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, TransformerMixin

from vaultgen.arrays import Array, Floats
from vaultgen.data.dataset import Feature
from vaultgen.data.schema import Schema
from vaultgen.data.table.categories import BLANK
from vaultgen.data.table.new_rows import apply_schema
from vaultgen.data.table.typed import from_dataframe
from vaultgen.errors import InputError


class RowReader(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Reads a DataFrame's cells as those of the training file were read. It learns nothing.

    If the only feature is a text, a list of texts will do.
    """

    def __init__(self, schema: Schema) -> None:
        self.schema = schema

    def __repr__(self) -> str:
        return "RowReader()"

    def __sklearn_is_fitted__(self) -> bool:
        return True

    def fit(self, X: Any, y: Any = None) -> Self:
        return self

    def transform(self, X: Any) -> Any:
        if self.schema.only_text and not isinstance(X, pd.DataFrame):
            cells = [X] if isinstance(X, str) else np.asarray(X, dtype=object).ravel()
            X = pd.DataFrame({self.schema.only_text: cells})
        if not isinstance(X, pd.DataFrame):
            return X
        if _needs_no_reading(X, self.schema):
            clean = X[list(self.get_feature_names_out())]
            _warn(each.message for each in self.schema.find_drift(_as_numbers(clean)))
            return clean
        try:
            rows = apply_schema(self.schema, from_dataframe(X))
        except InputError as error:
            raise InputError(f"The DataFrame: {error}") from None
        _warn([*rows.problems, *rows.warnings()])
        return rows.frame.set_axis(X.index)

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        return np.array([f.name for rule in self.schema.rules for f in rule.features], dtype=object)

    @property
    def feature_names_in_(self) -> Array:
        return self.get_feature_names_out()

    @property
    def n_features_in_(self) -> int:
        return len(self.feature_names_in_)


def _warn(messages: Iterable[str]) -> None:
    for message in messages:
        warnings.warn(message, stacklevel=3)


def _as_numbers(clean: pd.DataFrame) -> Floats:
    """The rows for the comparison with training. Any category, being known, is given as 0."""
    columns = [
        np.where(column.isna(), np.nan, 0) if column.dtype == "str" else column.to_numpy(float)
        for _, column in clean.items()
    ]
    return np.column_stack(columns)


def _needs_no_reading(X: pd.DataFrame, schema: Schema) -> bool:
    """Whether the columns are already as the model takes them, as from `vaultgen.load`.

    Reading them through text would take a hundred times longer.
    """
    features = (feature for rule in schema.rules for feature in rule.features)
    plain = X.columns.is_unique and not schema.missing
    return plain and all(each.name in X and _is_clean(X[each.name], each) for each in features)


def _is_clean(column: pd.Series, feature: Feature) -> bool:
    if feature.numeric:
        stored = isinstance(column.dtype, np.dtype) and column.dtype.kind in "fi"
        return stored and not np.isinf(column.to_numpy()).any()
    cells = column if BLANK in feature.categories else column.dropna()
    return column.dtype == "str" and bool(cells.isin(feature.categories).all())
