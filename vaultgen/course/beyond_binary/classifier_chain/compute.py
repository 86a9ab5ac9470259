"""A chain of logistic regressions against independent ones, lighting the bars of a display."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Array, Bools, Ints
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.formulas import hamming_loss, subset_accuracy

BARS = ("top", "upper right", "lower right", "bottom", "lower left", "upper left", "middle")
_LIT = "1111110 0110000 1101101 1111001 0110011 1011011 1011111 1110000 1111111 1111011"
DISPLAYS = np.array([[bar == "1" for bar in digit] for digit in _LIT.split()])
MENDED, MISLED = 6, 2  # Examples of each.


class Lighting(NamedTuple):
    """Out of fold."""

    subset_accuracy: float
    hamming_loss: float
    nonsense: float  # The share of displays that show no digit.
    bars_a_mistake: float  # Wrong bars in a wrong display, on average.

    @classmethod
    def of(cls, truth: Bools, lit: Bools) -> "Lighting":
        wrong = (truth != lit).sum(axis=1)
        return cls(
            subset_accuracy(truth, lit),
            hamming_loss(truth, lit),
            float(np.mean(~is_digit(lit))),
            float(wrong.sum() / max(1, np.count_nonzero(wrong))),
        )


@dataclass(frozen=True)
class Chained:
    independent: Lighting
    chain: Lighting
    images: Array  # Some that the chain mends, then some on which it goes astray.
    digits: Ints
    lit: Bools  # For those: by the independent classifiers, and by the chain.


def is_digit(lit: Bools) -> Bools:
    return np.asarray((lit[:, None] == DISPLAYS).all(axis=2).any(axis=1))


def chain_bars(data: Dataset) -> Chained:
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict
    from sklearn.multioutput import ClassifierChain, MultiOutputClassifier

    X, y = data.inputs(data.train.X) / data.max_pixel, data.train.y
    truth, link = DISPLAYS[y], LogisticRegression(max_iter=1000)
    apart, chained = (
        cross_val_predict(method(link), X, truth.astype(int), cv=data.folds).astype(bool)
        for method in (MultiOutputClassifier, ClassifierChain)
    )
    slips, chain_slips = ((lit != truth).sum(axis=1) for lit in (apart, chained))
    mended = _varied(~is_digit(apart) & (chain_slips == 0), y, MENDED)
    misled = _varied(is_digit(chained) & (chain_slips > slips), y, MISLED)
    shown = np.r_[mended, misled]
    return Chained(
        Lighting.of(truth, apart),
        Lighting.of(truth, chained),
        data.train.X[shown].reshape(-1, *data.image_shape or ()),
        y[shown],
        np.array([apart[shown], chained[shown]]),
    )


def _varied(suitable: Bools, y: Ints, count: int) -> Ints:
    """The first suitable image of each of several digits."""
    rows = np.flatnonzero(suitable)
    return rows[np.sort(np.unique(y[rows], return_index=True)[1])[:count]]
