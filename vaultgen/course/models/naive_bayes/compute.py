"""Experiments with Gaussian naive Bayes, and tests of what it assumes."""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.data.dataset import Dataset

NAIVE_BAYES = "sklearn.naive_bayes.GaussianNB"
STRONG = 0.5  # Of a correlation.
_FEWEST_ROWS = 8  # For a class's shape to be judged.
SURE = 0.99
COPIES = (1, 2, 5)
WITNESS = (6, 3)  # A pixel's row and column, low on the stem of a 1.
_SHOWN = 4


class Assumptions(NamedTuple):
    features: int  # The numeric ones that vary within some class.
    echoed: int  # How many of those are strongly correlated with another, within classes.
    strongest: tuple[str, str]
    beyond_chance: bool  # Whether independent features would seldom give so strong a pair.
    constant: int  # Bells without width, in the classes that are large enough to judge.


class Stroke(NamedTuple):
    inked: Floats  # Images of one digit, with ink on the witness pixel.
    blank: Floats  # And without.
    correlations: Floats  # Of each pixel with the witness, among all images of that digit.


class Confidence(NamedTuple):
    right: int
    sure: int
    sure_but_wrong: int

    @classmethod
    def of(cls, truth: Ints, posteriors: Floats) -> "Confidence":
        right, sure = posteriors.argmax(axis=1) == truth, posteriors.max(axis=1) > SURE
        return cls(int(right.sum()), int(sure.sum()), int((sure & ~right).sum()))


def stroke_of_a_one(digits: Dataset) -> Stroke:
    ones = digits.train.X[digits.train.y == 1].astype(float).reshape(-1, 8, 8)
    centred = ones - ones.mean(axis=0)
    standard = centred / np.where(centred.any(axis=0), centred.std(axis=0), 1)
    ink, witness = ones[:, *WITNESS], standard[:, *WITNESS]
    correlations = (standard * witness[:, None, None]).mean(axis=0)
    return Stroke(ones[ink == ink.max()][:_SHOWN], ones[ink == 0][:_SHOWN], correlations)


def hear_copies(data: Dataset) -> dict[int, Confidence]:
    """Out of fold, when the first feature is all there is, and is given several times."""
    from sklearn.model_selection import cross_val_predict
    from sklearn.naive_bayes import GaussianNB

    X, y = data.train.X, data.train.y
    return {
        copies: Confidence.of(
            y, cross_val_predict(GaussianNB(), X[:, [0] * copies], y, cv=3, method="predict_proba")
        )
        for copies in COPIES
    }


def measure_assumptions(data: Dataset) -> Assumptions | None:
    """None unless two numeric features vary within the classes. Gaps are left out."""
    columns = [at for at, feature in enumerate(data.features) if feature.numeric]
    X, y = data.train.X[:, columns].astype(float), data.train.y
    within = np.zeros_like(X)
    constant = 0
    for label in np.unique(y):
        values = X[y == label]
        known = (~np.isnan(values)).sum(axis=0)
        varies = np.fmax.reduce(values) > np.fmin.reduce(values)
        centred = np.nan_to_num(values - np.nansum(values, axis=0) / np.maximum(known, 1)) * varies
        within[y == label] = centred
        constant += int(((known >= _FEWEST_ROWS) & ~varies).sum())
    varying = np.flatnonzero(within.any(axis=0))
    if len(varying) < 2:
        return None
    first, second = np.triu_indices(len(varying), 1)
    correlations = np.corrcoef(within[:, varying].T)[first, second]
    top = int(np.abs(correlations).argmax())
    names = [data.features[columns[varying[side[top]]]].name for side in (first, second)]
    # Fisher's test of a correlation, allowing for the number of pairs.
    freedom = max(len(y) - len(np.unique(y)) - 2, 1)
    chance = np.tanh(NormalDist().inv_cdf(1 - 0.025 / len(correlations)) / np.sqrt(freedom))
    strong = np.abs(correlations) > STRONG
    return Assumptions(
        len(varying),
        len({*first[strong], *second[strong]}),
        (names[0], names[1]),
        bool(abs(correlations[top]) > chance),
        constant,
    )
