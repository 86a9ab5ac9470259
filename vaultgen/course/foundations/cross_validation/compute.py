"""A tree on the wines, scored in several ways; and a step that sees the answers."""

from typing import Any, NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.inspection.plane import GRID, Plane

DEPTHS, DRAWN_DEPTHS, MIDDLE = tuple(range(1, 11)), (1, 3, 10), 3
FOLDS, SHUFFLES, BAND_SHUFFLES = 5, 40, 8
NOISE_ROWS, NOISE_FEATURES, KEPT_FEATURES = 200, 5000, 50


class Round(NamedTuple):
    held: Ints
    wrong: Ints  # The held-out rows that its tree gets wrong.
    regions: Ints

    @property
    def right(self) -> int:
        return len(self.held) - len(self.wrong)

    @property
    def accuracy(self) -> float:
        return self.right / len(self.held)


class DepthCurve(NamedTuple):
    """Accuracy at each of DEPTHS."""

    seen: Floats  # On the rows that the tree was trained on, averaged over the rounds.
    held: Floats  # Out of fold.
    reshuffled: Floats  # Out of fold, with a row for each shuffle of the rows.


class Reshuffles(NamedTuple):
    """The middle tree's accuracy after each shuffle of the rows."""

    single: Floats  # On the first fold alone.
    pooled: Floats


class LeakyScores(NamedTuple):
    leaky: float
    honest: float


class WriterMistakes(NamedTuple):
    """Out of fold, among the same digits."""

    shuffled: int
    in_blocks: int


def whole_fits(plane: Plane) -> list[Round]:
    """For each of DRAWN_DEPTHS, a tree that is scored on the rows that it learned from."""
    every = np.arange(len(plane.data.train))
    return [_round(plane, depth, every, every) for depth in DRAWN_DEPTHS]


def rounds(plane: Plane) -> list[Round]:
    return [_round(plane, MIDDLE, train, held) for train, held in _folds(plane)]


def depth_curve(plane: Plane) -> DepthCurve:
    seen, held, folds = [], [], _folds(plane)
    for depth in DEPTHS:
        marked = [(_marks(plane, depth, train), train, out) for train, out in folds]
        seen.append(np.mean([right[train].mean() for right, train, _ in marked]))
        held.append(np.concatenate([right[out] for right, _, out in marked]).mean())
    deals = (_folds(plane, shuffle) for shuffle in range(BAND_SHUFFLES))
    reshuffled = [[_held_marks(plane, depth, deal).mean() for depth in DEPTHS] for deal in deals]
    return DepthCurve(np.array(seen), np.array(held), np.array(reshuffled))


def right_in_test(plane: Plane, depth: int) -> int:
    tree, test = _tree(plane, depth, np.arange(len(plane.data.train))), plane.data.test
    return int((tree.predict(test.X) == test.y).sum())


def known_and_new_writers(digits: Dataset) -> WriterMistakes:
    """The file keeps each writer's form together, so blocks of it hold mostly unseen writers."""
    from sklearn.model_selection import KFold, cross_val_predict
    from sklearn.neighbors import KNeighborsClassifier

    rows = digits.train.take(digits.train.numbers.argsort())
    deals = KFold(FOLDS, shuffle=True, random_state=0), KFold(FOLDS)
    # A tree search settles ties in distance alike on any number of threads.
    model = KNeighborsClassifier(1, algorithm="kd_tree")
    answers = (cross_val_predict(model, rows.X, rows.y, cv=deal) for deal in deals)
    return WriterMistakes(*(int((each != rows.y).sum()) for each in answers))


def reshuffles(plane: Plane) -> Reshuffles:
    scores = []
    for shuffle in range(SHUFFLES):
        right = [_marks(plane, MIDDLE, train)[held] for train, held in _folds(plane, shuffle)]
        scores.append((right[0].mean(), np.concatenate(right).mean()))
    return Reshuffles(*np.transpose(scores))


def leakage() -> LeakyScores:
    """Accuracy on random numbers, with features chosen before the folds and then inside them."""
    from sklearn.feature_selection import SelectKBest
    from sklearn.model_selection import cross_val_score
    from sklearn.naive_bayes import GaussianNB
    from sklearn.pipeline import make_pipeline

    X = np.random.default_rng(0).normal(size=(NOISE_ROWS, NOISE_FEATURES))
    y = np.arange(NOISE_ROWS) % 2
    select = SelectKBest(k=KEPT_FEATURES)
    leaky = cross_val_score(GaussianNB(), select.fit_transform(X, y), y, cv=FOLDS)
    honest = cross_val_score(make_pipeline(select, GaussianNB()), X, y, cv=FOLDS)
    return LeakyScores(float(leaky.mean()), float(honest.mean()))


def _folds(plane: Plane, shuffle: int | None = None) -> list[tuple[Ints, Ints]]:
    from sklearn.model_selection import StratifiedKFold

    dealer = StratifiedKFold(FOLDS, shuffle=shuffle is not None, random_state=shuffle)
    return list(dealer.split(plane.data.train.X, plane.data.train.y))


def _tree(plane: Plane, depth: int, rows: Ints) -> Any:
    from sklearn.tree import DecisionTreeClassifier

    train = plane.data.train
    return DecisionTreeClassifier(max_depth=depth, random_state=0).fit(train.X[rows], train.y[rows])


def _marks(plane: Plane, depth: int, rows: Ints) -> Floats:
    """1 for each row of the plane that a tree, trained on `rows`, gets right."""
    train = plane.data.train
    return np.asarray(_tree(plane, depth, rows).predict(train.X) == train.y, dtype=float)


def _held_marks(plane: Plane, depth: int, folds: list[tuple[Ints, Ints]]) -> Floats:
    return np.concatenate([_marks(plane, depth, train)[held] for train, held in folds])


def _round(plane: Plane, depth: int, rows: Ints, held: Ints) -> Round:
    train, tree = plane.data.train, _tree(plane, depth, rows)
    regions = tree.predict(plane.grid()).reshape(GRID[::-1]).astype(np.uint8)
    return Round(held, held[tree.predict(train.X[held]) != train.y[held]], regions)
