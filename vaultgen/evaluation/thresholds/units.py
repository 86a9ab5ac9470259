"""Out-of-fold scores on which a threshold can be chosen for another fit of the same model.

A decision score has no fixed unit: SGD's can be several times as wide after fewer rows.
"""

from dataclasses import replace
from typing import Any

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.data.dataset import Dataset, Subset, stratified
from vaultgen.evaluation.fitting.fits import Predictions, fitted, predict
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.metrics.scores import out_of_fold

_MEASURING_ROWS = 5000


def in_units_of_fit(
    data: Dataset, spec: EstimatorSpec, final: Dataset | None = None
) -> Predictions:
    """Out of fold, in the units of the final fit on `final`, or else of a fit on all of `data`."""
    parts, units = [], []
    for fold in data.folds:
        train = data.train.take(fold.train)
        model = fitted(data, spec, train)
        parts.append(predict(model, data, data.train.X[fold.held]))
        if parts[-1].scores is not None and not parts[-1].probabilities:
            units.append(_units(model, data, train))
    if units:
        whole = data if final is None else final.sample(spec.max_rows)
        centre, spread = _units(fitted(whole, spec, whole.train), whole, whole.train)
        parts = [
            replace(part, scores=centre + spread * (part.scores - own_centre) / own_spread)
            for part, (own_centre, own_spread) in zip(parts, units, strict=True)
        ]
    return out_of_fold(data.folds, parts)


def _units(model: Any, data: Dataset, train: Subset) -> tuple[Floats, Floats]:
    """Each class's mean score and standard deviation, on the rows that the model learnt from."""
    if len(train) > _MEASURING_ROWS:
        train = train.take(stratified(train.y, _MEASURING_ROWS, data.seed))
    scores = predict(model, data, train.X).scores
    assert scores is not None
    return scores.mean(axis=0), np.where(np.ptp(scores, axis=0) > 0, scores.std(axis=0), 1.0)
