"""One support vector classifier, trained on digits by one-versus-one and one-versus-rest."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Array, Bools, Floats, Ints
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.formulas import one_versus_one, one_versus_rest
from vaultgen.evaluation.uncertainty.intervals import Difference, difference
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign

ROWS, FOLDS = 2000, 3
_VISIBLE_LEAD = 0.3  # Of the example's best score over its second best.


class JudgedSample(NamedTuple):
    """One image, with what both strategies' binary classifiers say of it."""

    digit: int
    image: Array
    scores: Floats  # Of each detector.
    wins: Bools  # Whether the row's digit beat the column's.


@dataclass(frozen=True)
class Strategies:
    """How the two strategies compare. All but the test accuracies are out of fold."""

    accuracy: Difference  # One-versus-one, less one-versus-rest.
    ovo_test_accuracy: float
    ovr_test_accuracy: float
    claimed: Ints  # Images to which no detector, one detector, and several said yes.
    claimed_right: Ints  # Those of them that one-versus-rest got right.
    example: JudgedSample  # No detector claims it, and yet both strategies get it right.


def both_strategies(data: Dataset) -> Strategies:
    """Cross-validates and tests both strategies. For at most ROWS training images."""
    from sklearn.metrics.pairwise import euclidean_distances
    from sklearn.model_selection import StratifiedKFold

    X, y, classes = data.train.X.astype(float), data.train.y, len(data.labels)
    squared = euclidean_distances(X, squared=True)
    scores, wins = np.empty((len(y), classes)), np.empty((len(y), classes, classes), dtype=bool)
    for train, held in StratifiedKFold(FOLDS).split(X, y):
        to_train = squared[:, train]
        scores[held], wins[held] = _judge(X[train], y[train], to_train[train], to_train[held])
    from_test = euclidean_distances(data.test.X.astype(float), X, squared=True)
    test_scores, test_wins = _judge(X, y, squared, from_test)

    by_duels, by_detectors = one_versus_one(wins), one_versus_rest(scores)
    yeses = np.minimum((scores > 0).sum(axis=1), 2)
    unbeaten = wins[np.arange(len(y)), y].sum(axis=1) == classes - 1
    lead = np.diff(np.sort(scores)[:, -2:]).ravel()
    at = np.lexsort((-np.abs(lead - _VISIBLE_LEAD), yeses == 0, unbeaten & (by_detectors == y)))[-1]
    image = data.train.X[at].reshape(data.image_shape or ())
    return Strategies(
        difference(SamplingDesign.independent(y, data.seed), by_duels, by_detectors, "accuracy"),
        float(np.mean(one_versus_one(test_wins) == data.test.y)),
        float(np.mean(one_versus_rest(test_scores) == data.test.y)),
        np.bincount(yeses, minlength=3),
        np.bincount(yeses[by_detectors == y], minlength=3),
        JudgedSample(int(y[at]), image, scores[at], wins[at]),
    )


def _judge(X: Floats, y: Ints, among: Floats, from_queries: Floats) -> tuple[Floats, Bools]:
    """Each query's one-versus-rest scores and one-versus-one wins, from squared distances.

    `SVC`'s default kernel is worked out once here. Each of the classifiers would do it again.
    """
    from sklearn.multiclass import OneVsRestClassifier
    from sklearn.svm import SVC

    gamma = 1 / (X.shape[1] * X.var())
    kernel, queries = np.exp(-gamma * among), np.exp(-gamma * from_queries)
    detectors = OneVsRestClassifier(SVC(kernel="precomputed")).fit(kernel, y)
    duellists = SVC(kernel="precomputed", decision_function_shape="ovo").fit(kernel, y)
    classes, first_wins = len(duellists.classes_), duellists.decision_function(queries) > 0
    first, second = np.triu_indices(classes, 1)
    wins = np.zeros((len(queries), classes, classes), dtype=bool)
    wins[:, first, second], wins[:, second, first] = first_wins, ~first_wins
    return detectors.decision_function(queries), wins
