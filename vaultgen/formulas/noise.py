"""How large a difference between two scores chance alone could make."""

from statistics import NormalDist

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.formulas.formula import formula

CONFIDENCE = 0.95


def reach(comparisons: int) -> float:
    """The standard errors that noise can span, with Bonferroni's correction."""
    return NormalDist().inv_cdf(1 - (1 - CONFIDENCE) / 2 / comparisons)


@formula(
    "Noise margin of a paired bootstrap",
    r"m = z \cdot \operatorname{sd}(d_1, \dots, d_B) + \frac{1}{n}",
    "$d_b$ is the gap between two models' scores on resample $b$ of $B$, "
    r"$\operatorname{sd}$ is the standard deviation, $n$ counts the scored samples, and $z$ is "
    "the distance from the mean, in standard deviations, that a bell curve exceeds with "
    "probability $0.05 / P$ when $P$ pairs of models are compared",
)
def noise_margin(gaps: Floats, pairs: int, rows: int) -> Floats:
    return np.asarray(reach(pairs) * gaps.std(axis=-1) + 1 / rows)
