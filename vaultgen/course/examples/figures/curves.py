"""A classifier's precision-recall curve and its ROC curve."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from vaultgen.evaluation.metrics.scores import Counts, Curve
from vaultgen.plots.closeups import DOT, OWN, corner_span, enlarge, whole_and_corner
from vaultgen.plots.curves import NamedCurve, pr_frame, pr_line, roc_frame, roc_line
from vaultgen.plots.theme import (
    ACCENT,
    CONTRAST,
    Figure,
    legend,
    short,
)

_TARGET: dict[str, Any] = {"marker": "D", "color": CONTRAST, **DOT}


class WantedPrecision(NamedTuple):
    precision: float
    counts: Counts | None  # At the threshold that reaches it.


def pr_span(curve: Curve) -> float | None:
    """The side of the corner that is worth enlarging, if any is."""
    return corner_span([np.maximum(1 - curve.recall, 1 - curve.precision)])


def precision_recall(
    figure: Figure, curve: Curve, name: str, own: Counts, own_name: str, goal: WantedPrecision
) -> None:
    span = pr_span(curve)
    views = whole_and_corner(figure, span)
    marks = [(f"{own_name} threshold", own, OWN), ("chosen threshold", goal.counts, _TARGET)]
    for axes in views:
        line = pr_line(axes, curve, color=ACCENT)
        axes.fill_between(*line.get_data(), step="pre", color=ACCENT, alpha=0.12, linewidth=0)
        key = {f"{short(name, 30)}, AP {curve.average_precision:.4f}": line}
        for label, counts, style in marks:
            if counts and counts.precision is not None:
                key[label] = axes.plot(counts.tp / counts.positives, counts.precision, **style)[0]
        wanted = axes.axhline(goal.precision, color=CONTRAST, linewidth=1, linestyle="--")
        pr_frame(axes, curve.prevalence)
        key |= {f"precision {goal.precision:g}": wanted, "guessing": axes.lines[-1]}
    if span:
        enlarge(views, 1 - span, span)
    legend(figure, list(key.values()), list(key))


def roc_span(curves: Sequence[Curve]) -> float | None:
    return corner_span([np.maximum(1 - each.recall, each.false_positive_rate) for each in curves])


def roc(figure: Figure, curves: Sequence[NamedCurve], own: Counts, own_name: str) -> None:
    """The first curve is the studied one, and `own` counts its own answers."""
    span = roc_span([each.curve for each in curves])
    views = whole_and_corner(figure, span)
    for axes in views:
        lines = [roc_line(axes, each.curve, **each.style) for each in curves]
        axes.fill_between(*lines[0].get_data(), color=ACCENT, alpha=0.12, linewidth=0)
        dot = axes.plot(own.fp / own.negatives, own.tp / own.positives, **OWN)
        chance = roc_frame(axes)
    if span:
        enlarge(views, 0, span)
    names = [f"{short(each.name, 30)}, AUC {each.curve.roc_auc:.4f}" for each in curves]
    legend(figure, [*lines, *dot, chance], [*names, own_name, "guessing"])
