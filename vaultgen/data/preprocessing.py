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
from vaultgen.data.words import common_words

# "unit" takes pixels, or the numbers beside a text, to [0, 1]. "none" still fills gaps and encodes
# categories; "raw" does not. The dense ones are "standard" and "none" with texts in few dimensions.
# "stretched" is "standard" with the words' weights times WORD_STRETCH.
Scale = Literal["standard", "unit", "none", "raw", "dense", "dense, unscaled", "stretched"]
STANDARDISING = ("standard", "dense", "stretched")
# A row of TF-IDF weights has length 1, so logistic regression's usual penalty leaves it nearly
# mute. Stretching equals C = 100 for the words, and keeps C = 1 for the other columns.
WORD_STRETCH = 10
MAX_LEVELS = 30  # The most one-hot inputs that a category gets.
_GRADIENT_DESCENT = ("LogisticRegression", "SGDClassifier")  # They do not converge on raw pixels.
_COUNTING = ("MultinomialNB", "ComplementNB")  # They refuse negative inputs.
# These do well with one sparse input for each word. Any other model gets few dimensions.
_SPARSE = (
    *_GRADIENT_DESCENT,
    *_COUNTING,
    *("BernoulliNB", "LogisticRegressionCV", "RidgeClassifier", "RidgeClassifierCV", "Perceptron"),
    *("SVC", "NuSVC", "LinearSVC", "MLPClassifier", "DummyClassifier", "DecisionTreeClassifier"),
    *("RandomForestClassifier", "ExtraTreesClassifier", "LGBMClassifier", "XGBClassifier"),
)


@dataclass(frozen=True)
class ModelInput:
    """One of the numbers that a model is given for a row, and where it comes from."""

    name: str
    column: str | None = None  # None if the user's own steps made it, as PCA does.
    kind: Literal["number", "category", "other categories", "gap", "word", "words"] = "number"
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

    def chosen_scale(self, class_name: str, standardise: bool) -> Scale:
        """What `scale = true` or `scale = false` means for an estimator of this class."""
        return "standard" if standardise else "none"

    def changes_inputs(self, scale: Scale) -> bool:
        """Whether the transformer does anything, so that a pipeline needs it."""
        return scale not in ("none", "raw")

    def transformer(self, scale: Scale) -> Any:
        """An unfitted scikit-learn transformer for `inputs`."""
        from sklearn.preprocessing import FunctionTransformer

        return _scaler(scale) or FunctionTransformer()

    def model_inputs(self, fitted: Any) -> tuple[ModelInput, ...]:
        """Describes each column that a fitted `transformer` puts out."""
        return _numbers(self.names, _units(fitted))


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

        if scale == "raw":
            return super().transformer(scale)
        return ColumnTransformer(self._steps(scale, self.names))

    def _steps(self, scale: Scale, names: Sequence[str]) -> list[tuple[str, Any, Any]]:
        """The ColumnTransformer's steps for these numbers and categories."""
        from sklearn.impute import MissingIndicator, SimpleImputer
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import OneHotEncoder

        fill = SimpleImputer(strategy="median", keep_empty_features=True)
        for_numbers = make_pipeline(fill, scaler) if (scaler := _scaler(scale)) else fill
        for_categories = make_pipeline(
            SimpleImputer(strategy="most_frequent", keep_empty_features=True),
            OneHotEncoder(
                handle_unknown="infrequent_if_exist", max_categories=MAX_LEVELS, sparse_output=False
            ),
        )
        numeric = [name for name in names if name not in self.categories]
        categorical = [name for name in names if name in self.categories]
        steps = [("numbers", for_numbers, numeric), ("categories", for_categories, categorical)]
        # Filling a gap hides it, so a 0/1 column marks it. Like a category's, it is not scaled.
        with_gaps = set(compress(self.names, np.ravel(np.isnan(self.X_train).any(axis=0))))
        for step, own in (("gaps in numbers", numeric), ("gaps in categories", categorical)):
            if columns := [name for name in own if name in with_gaps]:
                steps.append((step, MissingIndicator(error_on_new=False), columns))
        return steps

    def model_inputs(self, fitted: Any) -> tuple[ModelInput, ...]:
        if not hasattr(fitted, "transformers_"):
            return super().model_inputs(fitted)
        used = (each for each in fitted.transformers_ if each[0] != "remainder" and each[2])
        return tuple(found for each in used for found in self._inputs_of(*each))

    def _inputs_of(self, name: str, step: Any, columns: Any) -> Sequence[ModelInput]:
        """Describes what one fitted step puts out."""
        if name == "numbers":
            return _numbers(columns, _units(step[-1] if hasattr(step, "steps") else step))
        if name == "categories":
            return _categories(columns, step[-1])
        marked = (columns[at] for at in step.features_)
        return [ModelInput(f"{column} (missing)", column, "gap") for column in marked]


@dataclass(frozen=True, eq=False)
class TextPreprocessing(TablePreprocessing):
    """For a table with columns of text, each of which gives its words' TF-IDF weights."""

    texts: Sequence[str]  # The names of those columns. `categories` has their texts.

    def automatic_scale(self, class_name: str = "") -> Scale:
        if class_name == "LogisticRegression":
            return "stretched"
        return "unit" if class_name in _COUNTING else self.chosen_scale(class_name, True)

    def chosen_scale(self, class_name: str, standardise: bool) -> Scale:
        if class_name in ("", *_SPARSE):
            return super().chosen_scale(class_name, standardise)
        return "dense" if standardise else "dense, unscaled"

    def transformer(self, scale: Scale) -> Any:
        from sklearn.compose import ColumnTransformer

        from vaultgen.data.word_weights import WordWeights

        if scale == "raw":
            return super().transformer(scale)
        dense, others = scale.startswith("dense"), [n for n in self.names if n not in self.texts]
        words = [(f"text {at}", WordWeights(dense), name) for at, name in enumerate(self.texts, 1)]
        stretch = {step: WORD_STRETCH for step, _, _ in words} if scale == "stretched" else None
        return ColumnTransformer(
            self._steps(scale, others) + words,
            sparse_threshold=0 if dense else 1,
            transformer_weights=stretch,
        )

    def _inputs_of(self, name: str, step: Any, columns: Any) -> Sequence[ModelInput]:
        """A word that few texts have could identify one, so it is not named."""
        if not name.startswith("text"):
            return super()._inputs_of(name, step, columns)
        column, made = columns, step.get_feature_names_out()
        if step.dense:
            return [ModelInput(f"{column} ({each})", column, "words") for each in made]
        codes = np.unique(self.X_train[:, self.names.index(column)])
        texts = self.categories[column]
        common = common_words(tuple(texts[int(code)] for code in codes[~np.isnan(codes)]))
        where = f" in {column}" if len(self.names) > 1 else ""
        rare = ModelInput(f"a rare word{where}", column, "words")
        return [
            ModelInput(f"“{word}”{where}", column, "word", word) if word in common else rare
            for word in made
        ]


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


def _scaler(scale: Scale) -> Any:
    """An unfitted scaler for numbers, or None if they keep their units."""
    from sklearn.preprocessing import MinMaxScaler, StandardScaler

    if scale == "unit":
        return MinMaxScaler(clip=True)
    return StandardScaler() if scale in STANDARDISING else None


def _units(step: Any) -> Any:
    """What a fitted step divides each column by."""
    return 1 / step.scale_ if hasattr(step, "data_range_") else getattr(step, "scale_", 1.0)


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
