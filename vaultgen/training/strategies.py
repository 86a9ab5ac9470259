"""One support vector classifier, made multiclass in both ways."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from vaultgen.arrays import Array, Bools, Floats, Ints
from vaultgen.data.dataset import Dataset
from vaultgen.formulas.multiclass import one_versus_one, one_versus_rest
from vaultgen.training.preprocessing import automatic_scale, preprocessor
from vaultgen.training.scores import Scores
from vaultgen.training.uncertainty import Difference, difference

ROWS = 2000


class Example(NamedTuple):
    """One test sample. Its arrays follow `Strategies.classes`."""

    truth: int  # A position in `Dataset.labels`.
    image: Array | None
    scores: Floats  # Of each detector.
    wins: Bools  # Whether the row's class beat the column's.


@dataclass(frozen=True)
class Strategies:
    classes: Ints  # Those that the training rows hold, as positions in `Dataset.labels`.
    counts: Ints  # The training rows of each.
    one_versus_one: Scores  # On the test rows, like all that follows.
    one_versus_rest: Scores
    difference: Difference  # In accuracy: one-versus-one less one-versus-rest.
    disagreements: int
    claimed: Ints  # Rows to which no detector, one detector, and several said yes.
    claimed_right: Ints  # Those of them that one-versus-rest got right.
    tied: int  # Rows on which several classes won most duels.
    example: Example


def both_strategies(data: Dataset) -> Strategies:
    """For a sample of at most ROWS training rows, which hold three classes or more."""
    from sklearn.multiclass import OneVsRestClassifier
    from sklearn.svm import SVC

    among_train, test_to_train = _kernels(data)
    y, truth = data.train.y, data.test.y
    classes, counts = np.unique(y, return_counts=True)

    duellists = SVC(kernel="precomputed", decision_function_shape="ovo").fit(among_train, y)
    wins = _wins(duellists.decision_function(test_to_train), len(classes))
    detectors = OneVsRestClassifier(SVC(kernel="precomputed")).fit(among_train, y)
    scores = detectors.decision_function(test_to_train)
    by_duels, by_detectors = classes[one_versus_one(wins)], classes[one_versus_rest(scores)]

    votes, yeses = wins.sum(axis=2), np.minimum((scores > 0).sum(axis=1), 2)
    at = int(np.argmax((by_duels == truth) & (by_detectors == truth)))
    image = data.test.X[at].reshape(data.image_shape) if data.image_shape else None
    return Strategies(
        classes,
        counts,
        Scores.of(truth, by_duels, len(data.labels)),
        Scores.of(truth, by_detectors, len(data.labels)),
        difference(truth, by_duels, by_detectors, "accuracy", data.seed),
        int((by_duels != by_detectors).sum()),
        np.bincount(yeses, minlength=3),
        np.bincount(yeses[by_detectors == truth], minlength=3),
        int(((votes == votes.max(axis=1, keepdims=True)).sum(axis=1) > 1).sum()),
        Example(int(truth[at]), image, scores[at], wins[at]),
    )


def prepared(data: Dataset) -> tuple[Any, Any]:
    """The training and test rows after the usual preprocessing, fitted on the first."""
    prepare = preprocessor(data, automatic_scale(data))
    train = prepare.fit_transform(data.inputs(data.train.X))
    return train, prepare.transform(data.inputs(data.test.X))


def _kernels(data: Dataset) -> tuple[Floats, Floats]:
    """`SVC`'s default kernel, worked out once. Each of the classifiers would do it again."""
    from sklearn.metrics.pairwise import rbf_kernel

    train, test = prepared(data)
    gamma = 1 / (train.shape[1] * train.var() or 1)
    return rbf_kernel(train, gamma=gamma), rbf_kernel(test, train, gamma=gamma)


def _wins(decisions: Floats, classes: int) -> Bools:
    """A table of duels for each row. A positive decision favours the first class of a pair."""
    first, second = np.triu_indices(classes, 1)
    wins = np.zeros((len(decisions), classes, classes), dtype=bool)
    wins[:, first, second], wins[:, second, first] = decisions > 0, decisions <= 0
    return wins
