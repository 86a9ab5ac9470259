"""What is done to the features, inside each fold, before a model sees them."""

from dataclasses import dataclass
from itertools import compress
from typing import Any, Literal

import numpy as np

from vaultgen.data.dataset import Dataset

# "unit" takes pixels to [0, 1]. "none" still fills gaps and encodes categories; "raw" does not.
Scale = Literal["standard", "unit", "none", "raw"]
MAX_LEVELS = 30
# Their steps downhill do not settle on raw pixels.
_DESCENDING = ("LogisticRegression", "SGDClassifier")


@dataclass(frozen=True)
class ModelInput:
    """One of the numbers that a model is given for a row, and where it comes from."""

    name: str
    column: str | None = None  # None if the user's own steps made it, as PCA does.
    kind: Literal["number", "category", "other categories", "gap"] = "number"
    category: str | None = None
    scale: float = 1.0  # A weight divided by this is the weight for one of the column's own units.


def automatic_scale(data: Dataset, class_name: str = "") -> Scale:
    if not data.images:
        return "standard"
    return "unit" if class_name in _DESCENDING else "none"


def preprocessor(data: Dataset, scale: Scale) -> Any:
    """An unfitted transformer for `data.inputs`."""
    from sklearn.preprocessing import FunctionTransformer, StandardScaler

    if data.kind == "table" and scale != "raw":
        return _for_table(data, standardise=scale == "standard")
    if scale == "standard":
        return StandardScaler()
    if scale == "unit":
        return FunctionTransformer(divide, kw_args={"by": data.white})
    return FunctionTransformer()


def inputs_of(prepare: Any, data: Dataset) -> tuple[ModelInput, ...]:
    """What a fitted `preprocessor` gives, in order."""
    if not hasattr(prepare, "transformers_"):
        divisor = (getattr(prepare, "kw_args", None) or {}).get("by", 1.0)
        return _numbers([each.name for each in data.features], getattr(prepare, "scale_", divisor))
    found: list[ModelInput] = []
    for name, step, columns in prepare.transformers_:
        if name == "remainder" or not columns:
            continue
        if name == "numbers":
            found += _numbers(columns, step[-1].scale_ if hasattr(step, "steps") else 1.0)
        elif name == "categories":
            found += _categories(columns, step[-1])
        else:
            gapped = (columns[at] for at in step.features_)
            found += (ModelInput(f"{column} (missing)", column, "gap") for column in gapped)
    return tuple(found)


def _numbers(columns: list[str], scales: Any) -> tuple[ModelInput, ...]:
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


def divide(X: Any, by: float) -> Any:
    return np.divide(X, by)


def _for_table(data: Dataset, *, standardise: bool) -> Any:
    from sklearn.compose import ColumnTransformer
    from sklearn.impute import MissingIndicator, SimpleImputer
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    fill = SimpleImputer(strategy="median", keep_empty_features=True)
    numbers = make_pipeline(fill, StandardScaler()) if standardise else fill
    categories = make_pipeline(
        SimpleImputer(strategy="most_frequent", keep_empty_features=True),
        OneHotEncoder(
            handle_unknown="infrequent_if_exist", max_categories=MAX_LEVELS, sparse_output=False
        ),
    )
    steps = [
        ("numbers", numbers, [each.name for each in data.features if each.numeric]),
        ("categories", categories, [each.name for each in data.features if not each.numeric]),
    ]
    # Filling a gap hides it, so a 0/1 column tells of it. Like a category's, it is not scaled.
    gapped = list(compress(data.features, np.ravel(np.isnan(data.train.X).any(axis=0))))
    for name, numeric in (("gaps in numbers", True), ("gaps in categories", False)):
        if columns := [each.name for each in gapped if each.numeric == numeric]:
            steps.append((name, MissingIndicator(error_on_new=False), columns))
    return ColumnTransformer(steps)
