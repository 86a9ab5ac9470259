"""What is done to the features, inside each fold, before a model sees them.

Each kind of data has one class here, and `Dataset.preprocessing` gives the right one. A new kind
overrides what differs from plain arrays.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import compress
from typing import Any, Literal

import numpy as np

from vaultgen.arrays import Array, Floats

# "unit" takes pixels to [0, 1]. "none" still fills gaps and encodes categories; "raw" does not.
Scale = Literal["standard", "unit", "none", "raw"]
MAX_LEVELS = 30  # The most one-hot inputs that a category gets.
_GRADIENT_DESCENT = ("LogisticRegression", "SGDClassifier")  # They do not converge on raw pixels.


@dataclass(frozen=True)
class ModelInput:
    """One of the numbers that a model is given for a row, and where it comes from."""

    name: str
    column: str | None = None  # None if the user's own steps made it, as PCA does.
    kind: Literal["number", "category", "other categories", "gap"] = "number"
    category: str | None = None
    scale: float = 1.0  # A weight divided by this is the weight for one of the column's own units.


@dataclass(frozen=True, eq=False)
class Preprocessing:
    """For a plain array of numbers with no gaps, such as the iris data."""

    names: Sequence[str]  # Of the features.

    def inputs(self, X: Array) -> Any:
        """Stored rows in the form that a pipeline takes."""
        return np.array(X, dtype=np.float64)

    def automatic_scale(self, class_name: str = "") -> Scale:
        """What `scale = "auto"` means for an estimator of this class."""
        return "standard"

    def changes_inputs(self, scale: Scale) -> bool:
        """Whether the transformer does anything, so that a pipeline needs it."""
        return scale not in ("none", "raw")

    def transformer(self, scale: Scale) -> Any:
        """An unfitted scikit-learn transformer for `inputs`."""
        from sklearn.preprocessing import FunctionTransformer, StandardScaler

        return StandardScaler() if scale == "standard" else FunctionTransformer()

    def model_inputs(self, fitted: Any) -> tuple[ModelInput, ...]:
        """Describes each column that a fitted `transformer` puts out."""
        return _numbers(self.names, getattr(fitted, "scale_", 1.0))


@dataclass(frozen=True, eq=False)
class ImagePreprocessing(Preprocessing):
    """For images with one pixel a feature. Pixels share a unit, so most models take them raw."""

    max_pixel: float

    def automatic_scale(self, class_name: str = "") -> Scale:
        return "unit" if class_name in _GRADIENT_DESCENT else "none"

    def transformer(self, scale: Scale) -> Any:
        from sklearn.preprocessing import FunctionTransformer

        if scale == "unit":
            return FunctionTransformer(divide, kw_args={"by": self.max_pixel})
        return super().transformer(scale)

    def model_inputs(self, fitted: Any) -> tuple[ModelInput, ...]:
        if getattr(fitted, "func", None) is divide:
            return _numbers(self.names, self.max_pixel)
        return super().model_inputs(fitted)


@dataclass(frozen=True, eq=False)
class TablePreprocessing(Preprocessing):
    """For a user's table: fills gaps, marks where they were, and encodes categories one-hot."""

    categories: Mapping[str, Sequence[str]]  # Of each categorical feature.
    X_train: Floats  # Shows which features have gaps.

    def inputs(self, X: Array) -> Any:
        return as_dataframe(super().inputs(X), self.names, self.categories)

    def changes_inputs(self, scale: Scale) -> bool:
        return scale != "raw"

    def transformer(self, scale: Scale) -> Any:
        from sklearn.compose import ColumnTransformer
        from sklearn.impute import MissingIndicator, SimpleImputer
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import OneHotEncoder, StandardScaler

        if scale == "raw":
            return super().transformer(scale)
        fill = SimpleImputer(strategy="median", keep_empty_features=True)
        for_numbers = make_pipeline(fill, StandardScaler()) if scale == "standard" else fill
        for_categories = make_pipeline(
            SimpleImputer(strategy="most_frequent", keep_empty_features=True),
            OneHotEncoder(
                handle_unknown="infrequent_if_exist", max_categories=MAX_LEVELS, sparse_output=False
            ),
        )
        numeric = [name for name in self.names if name not in self.categories]
        categorical = list(self.categories)
        steps = [("numbers", for_numbers, numeric), ("categories", for_categories, categorical)]
        # Filling a gap hides it, so a 0/1 column marks it. Like a category's, it is not scaled.
        with_gaps = set(compress(self.names, np.ravel(np.isnan(self.X_train).any(axis=0))))
        for step, names in (("gaps in numbers", numeric), ("gaps in categories", categorical)):
            if columns := [name for name in names if name in with_gaps]:
                steps.append((step, MissingIndicator(error_on_new=False), columns))
        return ColumnTransformer(steps)

    def model_inputs(self, fitted: Any) -> tuple[ModelInput, ...]:
        if not hasattr(fitted, "transformers_"):
            return super().model_inputs(fitted)
        found: list[ModelInput] = []
        for name, step, columns in fitted.transformers_:
            if name == "remainder" or not columns:
                continue
            if name == "numbers":
                found += _numbers(columns, step[-1].scale_ if hasattr(step, "steps") else 1.0)
            elif name == "categories":
                found += _categories(columns, step[-1])
            else:
                marked = (columns[at] for at in step.features_)
                found += (ModelInput(f"{column} (missing)", column, "gap") for column in marked)
        return tuple(found)


def as_dataframe(X: Floats, names: Sequence[str], categories: Mapping[str, Sequence[str]]) -> Any:
    """The rows as a DataFrame, with each category's name in place of its code."""
    import pandas as pd

    columns = {}
    for name, column in zip(names, X.T, strict=True):
        if name in categories:
            texts = np.array([*categories[name], np.nan], dtype=object)
            column = texts[np.nan_to_num(column, nan=-1).astype(int)]
        columns[name] = column
    return pd.DataFrame(columns)


def divide(X: Any, by: float) -> Any:
    return np.divide(X, by)


def _numbers(columns: Sequence[str], scales: Any) -> tuple[ModelInput, ...]:
    pairs = zip(columns, np.broadcast_to(scales, len(columns)).tolist(), strict=True)
    return tuple(ModelInput(column, column, scale=scale) for column, scale in pairs)


def _categories(columns: list[str], encoder: Any) -> list[ModelInput]:
    found = []
    levels = zip(columns, encoder.categories_, encoder.infrequent_categories_, strict=True)
    for column, seen, rare in levels:
        pooled = set(() if rare is None else rare)
        own = (str(level) for level in seen if level not in pooled)
        found += [ModelInput(f"{column}_{level}", column, "category", level) for level in own]
        if pooled:
            found.append(ModelInput(f"{column} (other values)", column, "other categories"))
    return found
