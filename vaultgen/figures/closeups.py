"""One PR or ROC curve studied closely, with its corner enlarged when all that matters is there."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.figures.curves import NamedCurve, pr_frame, pr_line, roc_frame, roc_line
from vaultgen.figures.theme import (
    ACCENT,
    CONTRAST,
    INK,
    MUTED,
    PAPER,
    legend,
    panels,
    series_style,
    short,
)
from vaultgen.training.scores import Counts, Curve

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_SPANS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4)
_DOT: dict[str, Any] = {"linestyle": "", "mec": PAPER, "markersize": 8, "zorder": 5}
_OWN: dict[str, Any] = {"marker": "o", "color": INK, **_DOT}
_TARGET: dict[str, Any] = {"marker": "D", "color": CONTRAST, **_DOT}


class Goal(NamedTuple):
    precision: float
    counts: Counts | None  # At the threshold that reaches it.


def pr_span(curve: Curve) -> float | None:
    """The side of the corner that is worth enlarging, if any is."""
    return _span([np.maximum(1 - curve.recall, 1 - curve.precision)])


def roc_span(curves: Sequence[Curve]) -> float | None:
    return _span([np.maximum(1 - each.recall, each.false_positive_rate) for each in curves])


def _span(distances: Sequence[Floats]) -> float | None:
    """Well beyond where the worst curve comes closest to the corner. A perfect one needs none."""
    bend = max(float(each.min()) for each in distances)
    return next((span for span in _SPANS if 0 < 2.5 * bend <= span), None)


def precision_recall(figure: Figure, curve: Curve, name: str, own: Counts, goal: Goal) -> None:
    span = pr_span(curve)
    views = _views(figure, span)
    marks = [("default threshold", own, _OWN), ("chosen threshold", goal.counts, _TARGET)]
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
        _enlarge(views, 1 - span, span)
    legend(figure, list(key.values()), list(key))


def roc(figure: Figure, curves: Sequence[NamedCurve], own: Counts) -> None:
    """The first curve is the studied one, and `own` its default answers."""
    span = roc_span([each.curve for each in curves])
    views = _views(figure, span)
    for axes in views:
        lines = [roc_line(axes, each.curve, **each.style) for each in curves]
        axes.fill_between(*lines[0].get_data(), color=ACCENT, alpha=0.12, linewidth=0)
        dot = axes.plot(own.fp / own.negatives, own.tp / own.positives, **_OWN)
        chance = roc_frame(axes)
    if span:
        _enlarge(views, 0, span)
    names = [f"{short(each.name, 30)}, AUC {each.curve.roc_auc:.4f}" for each in curves]
    legend(figure, [*lines, *dot, chance], [*names, "default threshold", "guessing"])


def rarer(figure: Figure, curves: Sequence[Curve], one_in: Sequence[int]) -> None:
    left, right = panels(figure, 3.8, 2)
    handles = []
    for at, curve in enumerate(curves):
        colour = series_style(at)["color"]
        # The ROC curves coincide, so each is drawn thinner than the one beneath it.
        roc_line(left, curve, color=colour, linewidth=1.2 + 2.2 * (len(curves) - 1 - at))
        handles.append(pr_line(right, curve, **series_style(at)))
    roc_frame(left)
    pr_frame(right, None)
    left.set_title("ROC")
    right.set_title("Precision-recall")
    legend(figure, handles, [f"1 positive in {each:,}" for each in one_in])


def _views(figure: Figure, span: float | None) -> list[Axes]:
    if span:
        return panels(figure, 3.95, 2)
    (axes,) = panels(figure, 4.5)
    axes.set_box_aspect(0.78)
    return [axes]


def _enlarge(views: Sequence[Axes], left: float, span: float) -> None:
    from matplotlib.patches import Rectangle

    whole, corner = views
    frame = Rectangle((left, 1 - span), span, span, fill=False, edgecolor=MUTED, zorder=4)
    whole.add_patch(frame)
    whole.set_title("The whole curve")
    pad = 0.03 * span
    corner.set(xlim=(left - pad, left + span + pad), ylim=(1 - span - pad, 1 + pad))
    corner.set(title="The framed corner, enlarged", ylabel="")
    corner.locator_params(nbins=5, steps=[1, 2, 5, 10])
