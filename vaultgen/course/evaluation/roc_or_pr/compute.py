import numpy as np

from vaultgen.arrays import Bools, Floats
from vaultgen.evaluation.metrics.scores import Curve, curve


def at_rarities(truth: Bools, scores: Floats, one_in: tuple[int, ...]) -> tuple[Curve, ...]:
    """The curves with each class's rows copied until one row in so many is positive."""
    positives, negatives = int(truth.sum()), int((~truth).sum())
    copies = (np.where(truth, negatives, (each - 1) * positives) for each in one_in)
    return tuple(line for each in copies if (line := curve(truth, scores, copies=each)))


def average_precisions(truth: Bools, scores: Floats, one_in: tuple[int, ...]) -> list[float]:
    """Those of `at_rarities`, for many rarities at the price of one."""
    full = curve(truth, scores, None)
    assert full, "the studied rows hold both classes"
    tpr, fpr = full.recall, full.false_positive_rate
    return [float(np.diff(tpr, prepend=0) @ (tpr / (tpr + (each - 1) * fpr))) for each in one_in]
