"""Partial dependence: a model's mean score when every row is given the same value."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.data.dataset import Dataset, stratified
from vaultgen.evaluation.fitting.fits import fitted, predict
from vaultgen.evaluation.fitting.spec import EstimatorSpec

from .subgroups import common_values, goes_by_value, round_quantiles

MOST_LEVELS = 8
_ROWS = 300
_SHARES = (0.02, 0.1, 0.25, 0.5, 0.75, 0.9, 0.98)
_WOBBLE = 0.25  # Of a curve's height: a smaller step back does not change its direction.

Shape = Literal["rises", "falls", "peaks", "dips", "flat"]


class Effect(NamedTuple):
    """The partial dependence of every class's score on one feature."""

    column: int
    values: Floats  # Ascending.
    scores: Floats  # A row for each value, and a column for each class.

    def shape(self, of: int) -> Shape:
        curve = self.scores[:, of]
        height, first, last = np.ptp(curve), curve[0], curve[-1]
        peak, dip = curve.max() - max(first, last), min(first, last) - curve.min()
        if not height:
            return "flat"
        if max(peak, dip) > _WOBBLE * height:
            return "peaks" if peak > dip else "dips"
        return "rises" if last > first else "falls"

    def highest(self, of: int) -> float:
        return float(self.values[self.scores[:, of].argmax()])

    def lowest(self, of: int) -> float:
        return float(self.values[self.scores[:, of].argmin()])

    @property
    def most_moved(self) -> list[int]:
        """The two classes whose scores it moves most."""
        return [int(at) for at in np.argsort(-np.ptp(self.scores, axis=0), kind="stable")[:2]]


def effects(data: Dataset, spec: EstimatorSpec, columns: Sequence[int]) -> list[Effect]:
    """Fits the model, and returns its partial dependence on each column that may be shown."""
    model, found = fitted(data, spec), []
    rows = data.train.X[stratified(data.train.y, _ROWS, data.seed)]
    for column in columns:
        if not data.features[column].private and len(values := _values(data, column)) > 1:
            copies = np.tile(rows, (len(values), 1))
            copies[:, column] = np.repeat(values, len(rows))
            given = predict(model, data, copies)
            votes = np.eye(len(data.labels))[given.predicted]
            scores = votes if given.scores is None else given.scores
            found.append(Effect(column, values, scores.reshape(len(values), len(rows), -1).mean(1)))
    return found


def _values(data: Dataset, column: int) -> Floats:
    known = data.train.X[~np.isnan(data.train.X[:, column]), column]
    if not goes_by_value(data.features[column], known):
        # Of few rows, the outer shares would be single ones.
        return np.array(round_quantiles(known, _SHARES if len(known) >= _ROWS else _SHARES[1:-1]))
    commonest = sorted(common_values(known), key=lambda value: -(known == value).sum())
    return np.sort(commonest[:MOST_LEVELS])
