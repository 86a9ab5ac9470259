import numpy as np

from vaultgen.arrays import Floats
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.metrics.metric import Metric
from vaultgen.evaluation.uncertainty.intervals import (
    Difference,
    Estimate,
    contrast,
    estimates,
)
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign


def against_chance(design: SamplingDesign, scores: Floats) -> Difference:
    return contrast(*_areas(design, scores, 0 * scores))


def area_difference(design: SamplingDesign, first: Floats, second: Floats) -> Difference:
    """Of two models' scores for the same rows."""
    return contrast(*_areas(design, first, second))


def _areas(design: SamplingDesign, first: Floats, second: Floats) -> tuple[Estimate, Estimate]:
    area = Metric("roc_auc")
    given = (Predictions(design.truth, np.c_[-each, each], False) for each in (first, second))
    one, other = estimates(design, area, [area.statistic(design.truth, g, 2) for g in given])
    return one, other
