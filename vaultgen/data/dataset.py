"""`Dataset`, which every source of data is read into, and its samples and subsets."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np

from vaultgen.arrays import Array, Ints
from vaultgen.data.preprocessing import (
    ImagePreprocessing,
    Preprocessing,
    TablePreprocessing,
    TextPreprocessing,
)

_QUOTED = 200  # Characters.


@dataclass(frozen=True)
class Feature:
    """One column of `X`."""

    name: str
    # A categorical feature holds positions in `categories`. A gap is NaN in either kind.
    categories: tuple[str, ...] = ()
    private: bool = False  # Its categories may be ids or personal, so no note shows them.
    text: bool = False  # Its categories are texts, which models read word by word. It is private.

    @property
    def numeric(self) -> bool:
        return not self.categories

    def shown(self, category: int) -> str:
        """What a note calls one of its categories."""
        return f"value {category + 1}" if self.private else self.categories[category]

    def in_row(self, category: int) -> str:
        """The same in a note of `Rows/`, which may quote the start of a text."""
        if not self.text:
            return self.shown(category)
        text = self.categories[category]
        return text if len(text) <= _QUOTED else f"{text[: _QUOTED - 1]}…"


class Fold(NamedTuple):
    """The training and held-out positions of one fold. A list of these is a scikit-learn `cv`."""

    train: Ints
    held: Ints


@dataclass(frozen=True, eq=False)
class Subset:
    """The training rows, or the test rows."""

    X: Array  # Pixels stay in their small type; `Dataset.inputs` gives what models take.
    y: Ints  # Positions in `Dataset.labels`.
    numbers: Ints  # Each row's number in its source, as a person would look it up.
    groups: Ints | None = None  # Rows with the same number stay together. None if all are alone.

    def __len__(self) -> int:
        return len(self.y)

    def take(self, rows: Array | slice) -> Subset:
        groups = None if self.groups is None else self.groups[rows]
        return Subset(self.X[rows], self.y[rows], self.numbers[rows], groups)


@dataclass(frozen=True, eq=False)
class Dataset:
    """Rows, labels and their splits: all that a fit depends on.

    What only the notes need, such as the file's name, is in `About`.
    """

    keyed_as = "the data"

    train: Subset
    test: Subset
    folds: tuple[Fold, ...]
    features: tuple[Feature, ...]
    labels: Array  # The distinct labels as models see them, in NumPy's sorted order.
    seed: int
    kind: Literal["images", "measurements", "table"]  # "table" is a user's file.
    image_shape: tuple[int, int] | None = None
    max_pixel: float = 1.0  # The value of a fully inked pixel.
    ordered: bool = False  # Whether the training rows stand in time order, and folds go forward.
    # What the notes call each label. They are in no cache key, so no job's result may hold one.
    names: Mapping[str, str] = field(default_factory=dict)
    # Further divisions of the training rows into folds, for repeated cross-validation.
    repeats: tuple[tuple[Fold, ...], ...] = ()

    @property
    def images(self) -> bool:
        return self.kind == "images"

    @property
    def texts(self) -> list[str]:
        """The names of the features that are texts."""
        return [feature.name for feature in self.features if feature.text]

    @property
    def only_texts(self) -> bool:
        return all(feature.text for feature in self.features)

    @property
    def nbytes(self) -> int:
        return self.train.X.nbytes

    @cached_property
    def spellings(self) -> tuple[str, ...]:
        """The labels as text, as the data spell them."""
        return tuple(str(label) for label in self.labels.tolist())

    @cached_property
    def classes(self) -> tuple[str, ...]:
        """The names of the classes in notes and figures."""
        return tuple(self.names.get(label, label) for label in self.spellings)

    @cached_property
    def counts(self) -> Ints:
        """The number of training rows in each class."""
        return np.bincount(self.train.y, minlength=len(self.labels))

    @property
    def trained_classes(self) -> int:
        """How many classes have training rows."""
        return int((self.counts > 0).sum())

    def largest_classes(self, most: int, rows: int = 1) -> tuple[int, ...]:
        """The ascending positions of the largest classes that have so many training `rows`."""
        by_size = np.argsort(-self.counts, kind="stable")[:most]
        return tuple(sorted(by_size[self.counts[by_size] >= rows].tolist()))

    @cached_property
    def held(self) -> Ints:
        """Training rows that a fold holds out: all, unless folds go forward in time."""
        return np.sort(np.concatenate([fold.held for fold in self.folds]))

    @cached_property
    def rounds(self) -> tuple[Dataset, ...]:
        """The data once for each round of cross-validation, with that round's `folds`."""
        return self, *(replace(self, folds=folds, repeats=()) for folds in self.repeats)

    @property
    def all_folds(self) -> tuple[Fold, ...]:
        """The folds of every round, in order."""
        return sum(self.repeats, self.folds)

    @cached_property
    def digest(self) -> str:
        """A hash of the content, which keys every result that is computed from it."""
        about = self.features, self.labels.tolist(), self.seed, self.kind, self.image_shape
        digest = hashlib.sha256(repr((about, self.max_pixel, self.ordered)).encode())
        arrays = [a for p in (self.train, self.test) for a in vars(p).values() if a is not None]
        for array in arrays + [rows for fold in self.all_folds for rows in fold]:
            digest.update(repr((array.shape, array.dtype.str)).encode())
            digest.update(np.ascontiguousarray(array).data)
        return digest.hexdigest()

    @property
    def preprocessing(self) -> Preprocessing:
        """How this kind of data is prepared for a model."""
        names = [feature.name for feature in self.features]
        if self.texts:
            return TextPreprocessing(names, categories_of(self.features), self.train.X, self.texts)
        if self.kind == "table":
            return TablePreprocessing(names, categories_of(self.features), self.train.X)
        if self.kind == "images":
            return ImagePreprocessing(names, self.max_pixel)
        return Preprocessing(names)

    def inputs(self, X: Array) -> Any:
        """Rows as a pipeline takes them: float64, or a DataFrame for a user's table."""
        return self.preprocessing.inputs(X)

    def sample(self, rows: int | None, test_rows: int | None = None) -> Dataset:
        """A stratified sample of at most so many training and test rows. Each keeps its fold."""
        data = self
        if test_rows is not None and test_rows < len(self.test):
            data = replace(data, test=self.test.take(stratified(self.test.y, test_rows, self.seed)))
        if rows is not None and rows < len(self.train):
            fold_of = np.zeros(len(self.train), dtype=int)
            for number, fold in enumerate(self.folds, start=1):
                fold_of[fold.held] = number
            strata = self.train.y.astype(int) * (len(self.folds) + 1) + fold_of
            if rows < len(np.unique(strata)):  # Every class matters more than every fold.
                strata = self.train.y.astype(int)
            data = data.keep(stratified(strata, rows, self.seed))
        return data

    def keep(self, rows: Ints) -> Dataset:
        """The data with only these training rows, in ascending order. Each keeps its fold."""

        def kept(folds: tuple[Fold, ...]) -> tuple[Fold, ...]:
            thinned = (Fold(*(np.flatnonzero(np.isin(rows, side)) for side in f)) for f in folds)
            return tuple(fold for fold in thinned if len(fold.train) and len(fold.held))

        repeats = tuple(filter(None, map(kept, self.repeats)))
        return replace(self, train=self.train.take(rows), folds=kept(self.folds), repeats=repeats)

    def with_test_rows_in_training(self) -> Dataset:
        """The data for a last fit on every labelled row. Nothing can be scored on them."""
        train, test = self.train, self.test
        X, y = np.concatenate([train.X, test.X]), np.concatenate([train.y, test.y])
        whole = Subset(X, y, np.concatenate([train.numbers, test.numbers]))
        return replace(self, train=whole, test=whole.take(slice(0)))

    def select(self, columns: Sequence[int]) -> Dataset:
        """The data with only these features. With no category or gap, it is a plain array."""
        features = tuple(self.features[column] for column in columns)
        train, test = (replace(p, X=p.X[:, list(columns)]) for p in (self.train, self.test))
        plain = all(feature.numeric for feature in features) and not (
            np.isnan(train.X).any() or np.isnan(test.X).any()
        )
        kind: Literal["measurements", "table"] = "measurements" if plain else "table"
        return replace(self, train=train, test=test, features=features, kind=kind, image_shape=None)

    def without_texts(self) -> Dataset:
        """The data with only their other features, which may be none."""
        others = [at for at, feature in enumerate(self.features) if not feature.text]
        return replace(self.select(others), kind=self.kind) if self.texts else self

    def against_rest(self, positive: int) -> Dataset:
        """The same rows, labelled True for one class and False for all others."""
        train, test = (replace(p, y=(p.y == positive).astype(int)) for p in (self.train, self.test))
        return replace(self, train=train, test=test, labels=np.array([False, True]), names={})


def categories_of(features: Sequence[Feature]) -> dict[str, tuple[str, ...]]:
    """The categories of each categorical feature, by its name."""
    return {feature.name: feature.categories for feature in features if feature.categories}


def stratified(strata: Ints, rows: int, seed: int) -> Ints:
    """The ascending positions of a stratified sample. If it can, it omits no stratum."""
    shuffled = np.random.RandomState(seed).permutation(len(strata))
    order = shuffled[np.argsort(strata[shuffled], kind="stable")]
    _, first, sizes = np.unique(strata[order], return_index=True, return_counts=True)
    rank = np.arange(len(order)) - np.repeat(first, sizes)
    # Taking rows by their relative rank within the stratum keeps each stratum's share.
    priority = np.where(rank == 0, 0, (rank + 0.5) / np.repeat(sizes, sizes))
    return np.sort(order[np.argsort(priority, kind="stable")[:rows]])
