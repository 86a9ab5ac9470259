"""Verdicts on a binary classifier, which several lessons word."""

from typing import Literal

from vaultgen.evaluation.metrics.scores import Counts, Curve

Mistakes = Literal["none", "only misses", "only alarms", "more misses", "more alarms", "level"]


def mistakes(counts: Counts) -> Mistakes:
    """Which of false negatives (misses) and false positives (alarms) is the commoner."""
    if not counts.fp:
        return "only misses" if counts.fn else "none"
    if not counts.fn:
        return "only alarms"
    if counts.fn == counts.fp:
        return "level"
    return "more misses" if counts.fn > counts.fp else "more alarms"


def answers(counts: Counts) -> Literal["always no", "always yes", "both"]:
    """Whether the classifier ever predicts each of the two classes."""
    if not counts.tp + counts.fp:
        return "always no"
    return "both" if counts.tn + counts.fn else "always yes"


def roc_flatters(curve: Curve) -> bool:
    """Whether the ROC curve looks good while the precision-recall curve has room to improve."""
    return curve.roc_auc >= 0.9 and curve.average_precision <= curve.roc_auc - 0.1
