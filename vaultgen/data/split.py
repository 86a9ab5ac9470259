"""Divides rows into a training set, a test set and folds. A `test_size` of 0 gives no test set."""

import math
import warnings
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.data.dataset import Fold, stratified
from vaultgen.errors import InputError

MIN_TRAINING_ROWS = 5
COMPARISON_ROWS = 10_000  # Larger data are cross-validated on a sample of this size.
_MOST_REPEATS = 10
_SCORED_ROWS = 7000  # Cross-validation is repeated until it has scored so many rows.
_LARGE_CELLS = 500_000


class Split(NamedTuple):
    """The positions of the training and the test rows, and the folds of the former."""

    train: Ints
    test: Ints
    folds: tuple[Fold, ...]
    repeats: tuple[tuple[Fold, ...], ...] = ()  # The folds of each further round.


def usual_repeats(rows: int, columns: int) -> int:
    """How many rounds of cross-validation a table of so many training rows gets.

    A second round more than doubles the t-test's degrees of freedom, so only a table that is slow
    to fit goes without.
    """
    if min(rows, COMPARISON_ROWS) * columns > _LARGE_CELLS:
        return 1
    return min(max(math.ceil(_SCORED_ROWS / rows), 2), _MOST_REPEATS)


def learnable(y: Ints) -> bool:
    """Whether the default models can be fitted on rows with these classes."""
    return len(y) >= MIN_TRAINING_ROWS and 1 < len(np.unique(y)) < len(y)


def stratified_split(y: Ints, test_size: float, seed: int) -> tuple[Ints, Ints]:
    """Positions of the training rows and of the test rows. Every class has a training row."""
    from sklearn.model_selection import train_test_split

    if not test_size:
        return np.random.RandomState(seed).permutation(len(y)), np.arange(0)
    try:
        train, test = train_test_split(
            np.arange(len(y)), test_size=test_size, stratify=y, random_state=seed
        )
    except ValueError:
        raise InputError(
            f"`data.test_size` is {test_size}, which leaves one side of the split with fewer rows "
            "than there are classes. Choose a share nearer 0.5, or add rows."
        ) from None
    untrained = ~np.isin(y[test], y[train])
    return np.concatenate([train, test[untrained]]), test[~untrained]


def stratified_folds(y: Ints, folds: int) -> tuple[Fold, ...]:
    """Stratified folds, unshuffled, as `cv=3` gives them in scikit-learn."""
    from sklearn.model_selection import StratifiedKFold

    if (largest := np.bincount(y).max()) < folds:
        raise InputError(
            f"`data.folds` is {folds}, but the largest class has only {largest} training rows. "
            "Choose fewer folds, or add rows."
        )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")  # The audit names it.
        return tuple(Fold(*sides) for sides in StratifiedKFold(folds).split(y, y))


def shuffled_folds(y: Ints, folds: int, rounds: int, seed: int) -> tuple[tuple[Fold, ...], ...]:
    """The folds of scikit-learn's `RepeatedStratifiedKFold`, round by round."""
    from sklearn.model_selection import StratifiedKFold

    splitter = StratifiedKFold(folds, shuffle=True, random_state=np.random.RandomState(seed))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "The least populated class")
        return tuple(tuple(Fold(*sides) for sides in splitter.split(y, y)) for _ in range(rounds))


def grouped_split(
    y: Ints, groups: Ints, test_size: float, folds: int, seed: int, rounds: int = 1
) -> Split:
    """A split that keeps each group whole, stratified by each group's rarest class.

    `groups` are numbered from 0.
    """
    count = int(groups.max()) + 1
    rarity = np.argsort(np.argsort(np.bincount(y), kind="stable"))
    strata = np.full(count, len(rarity))
    np.minimum.at(strata, groups, rarity[y])
    wanted = min(count - 1, max(folds, round(count * (1 - test_size)))) if test_size else count
    training = np.isin(groups, stratified(strata, wanted, seed))
    for label in np.setdiff1d(y, y[training]):
        training |= groups == groups[np.argmax(y == label)]

    random = np.random.RandomState(seed)
    train = random.permutation(np.flatnonzero(training))

    def deal() -> tuple[Fold, ...]:
        dealt = random.permutation(np.unique(groups[train]))
        fold_of = np.zeros(count, dtype=int)
        fold_of[dealt[np.argsort(strata[dealt], kind="stable")]] = np.arange(len(dealt)) % folds
        held = (fold_of[groups[train]] == number for number in range(folds))
        return tuple(Fold(np.flatnonzero(~rows), np.flatnonzero(rows)) for rows in held)

    return Split(train, np.flatnonzero(~training), deal(), tuple(deal() for _ in range(1, rounds)))


def ordered_split(
    y: Ints, times: Floats, groups: Ints, test_size: float, folds: int, rounds: int = 1
) -> Split:
    """Trains on the past and scores on the future, at the test set and at every fold.

    A group belongs to the period in which it begins. Its rows from after a cut are on neither side
    of that cut. Early folds are omitted while their past is too little to learn from. Each further
    round makes its cuts a little later, and so has room for one fold fewer.
    """
    first = np.full(int(groups.max()) + 1, np.inf)
    np.minimum.at(first, groups, times)
    begins = first[groups]
    order = np.argsort(times, kind="stable")
    (cut,) = _cuts(begins, [1 - test_size]) if test_size else [np.inf]
    train, test = order[times[order] < cut], order[begins[order] >= cut]
    times, begins = times[train], begins[train]

    def forward(delay: float) -> tuple[Fold, ...]:
        cuts = _cuts(begins, [(number + delay) / (folds + 1) for number in range(1, folds + 1)])
        sides = (
            Fold(np.flatnonzero(times < start), np.flatnonzero((begins >= start) & (begins < end)))
            for start, end in pairwise(cuts if delay else [*cuts, np.inf])
        )
        return tuple(fold for fold in sides if learnable(y[train][fold.train]))

    return Split(train, test, forward(0), tuple(forward(at / rounds) for at in range(1, rounds)))


def _cuts(times: Floats, shares: list[float]) -> list[float]:
    """The times before which these shares of the rows lie, as nearly as ties allow."""
    distinct, before = np.unique(np.sort(times), return_index=True)
    if len(distinct) < 2:
        return [np.inf]
    nearest = {1 + np.abs(before[1:] - share * len(times)).argmin() for share in shares}
    return [distinct[position] for position in sorted(nearest)]
