"""The parts of the noise margin that the note works through."""

import numpy as np

from vaultgen.evaluation.formulas import critical_t, unrest
from vaultgen.evaluation.uncertainty.intervals import Estimate


def margin_parts(first: Estimate, second: Estimate, pairs: int) -> tuple[float, float, float]:
    """The t, s and e of the noise margin's formula."""
    spread, folds = float((first.draws - second.draws).std()), first.folds - second.folds
    return critical_t(first.noise.freedom, pairs), spread, unrest(folds[np.isfinite(folds)], spread)
