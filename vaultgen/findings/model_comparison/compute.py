"""The curves of Model Comparison, which join the answers of several fits."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vaultgen.arrays import Bools, Floats
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.metrics.metric import Metric
from vaultgen.evaluation.metrics.scores import Curve, curve, mean_of_folds, placements

CURVE_POINTS = 500  # Enough to enlarge a corner.


def mean_curve(folds: Sequence[tuple[Bools, Floats]]) -> Curve | None:
    """One curve for the truth and scores of all folds. Its areas are the means of theirs."""
    usable = [(truth, scores) for truth, scores in folds if truth.any() and not truth.all()]
    if not usable:
        return None

    def area(metric: Metric) -> float:
        given = ((y, Predictions(0 * y, np.c_[-scores, scores], False)) for y, scores in usable)
        return mean_of_folds([metric.of(y.astype(int), each, 2) for y, each in given])

    truths, places = zip(*((y, placements(y, scores)) for y, scores in usable), strict=True)
    line = curve(np.concatenate(truths), np.concatenate(places), CURVE_POINTS)
    return line and replace(
        line, roc_auc=area(Metric("roc_auc")), average_precision=area(Metric("average_precision"))
    )
