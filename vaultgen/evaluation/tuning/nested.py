"""Cross-validation within one fold's training side, for choices that its held rows must not see."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from vaultgen.arrays import Bools, Ints
from vaultgen.data.dataset import Dataset, Fold, Subset
from vaultgen.data.split import learnable
from vaultgen.evaluation.fitting.fits import fit_fold
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.tuning.candidates import Criterion, candidate_score

INNER_FOLDS = 3


def within(data: Dataset, number: int) -> Dataset:
    """A fold's training side as a data set with inner folds, or with none if it is too small."""
    train = data.train.take(data.folds[number].train)
    groups = np.arange(len(train)) if train.groups is None else train.groups
    sides = _forward(groups) if data.ordered else _dealt(train, groups)
    folds = (Fold(np.flatnonzero(before), np.flatnonzero(held)) for before, held in sides)
    usable = tuple(fold for fold in folds if len(fold.held) and learnable(train.y[fold.train]))
    return replace(data, train=train, folds=usable, repeats=())


def inner_score(data: Dataset, spec: EstimatorSpec, number: int, criterion: Criterion) -> float:
    """The cross-validated score within one fold's training side. NaN if that is too small."""
    inner = within(data, number)
    if not inner.folds:
        return np.nan
    fits = [fit_fold(inner, spec, at) for at in range(len(inner.folds))]
    return candidate_score(criterion, inner, [fit.scored for fit in fits])


def _dealt(train: Subset, groups: Ints) -> list[tuple[Bools, Bools]]:
    """Masks of training and held rows. Whole groups go to the folds in turn, by rarest class."""
    _, numbers = np.unique(groups, return_inverse=True)
    counts = np.bincount(train.y)
    rarest = np.full(numbers.max() + 1, np.inf)
    np.minimum.at(rarest, numbers, counts[train.y] + train.y / len(counts))
    fold_of = (np.argsort(np.argsort(rarest, kind="stable")) % INNER_FOLDS)[numbers]
    return [(fold_of != number, fold_of == number) for number in range(INNER_FOLDS)]


def _forward(groups: Ints) -> list[tuple[Bools, Bools]]:
    """Masks of training and held rows in time order. A group is scored where it begins."""
    _, first, numbers = np.unique(groups, return_index=True, return_inverse=True)
    rows, begins = np.arange(len(groups)), first[numbers]
    cuts = np.linspace(0, len(rows), INNER_FOLDS + 2)[1:]
    return [(rows < start, (begins >= start) & (begins < end)) for start, end in pairwise(cuts)]
