"""The area under a ROC curve, against chance and against a rival's."""

from dataclasses import replace

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.metrics.metric import Metric
from vaultgen.evaluation.uncertainty.intervals import Difference, contrast, estimates
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign


def compare_areas(
    design: SamplingDesign, scores: Floats, rival: Floats | None = None
) -> tuple[Difference, Difference | None]:
    """The area of the scores less that of guessing, and the rival's less that of the scores."""
    area, truth = Metric("roc_auc"), design.truth
    given = (Predictions(truth, np.c_[-s, s], False) for s in (scores, rival) if s is not None)
    own, *other = estimates(design, area, [area.statistic(truth, each, 2) for each in given])
    guessing = replace(own, value=0.5, draws=np.full_like(own.draws, 0.5))
    return contrast(own, guessing), contrast(other[0], own) if other else None
