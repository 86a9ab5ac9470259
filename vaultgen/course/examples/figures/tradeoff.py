"""Precision and recall against the threshold."""

from typing import Any

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.evaluation.thresholds.sweep import Point, Steps
from vaultgen.plots import theme
from vaultgen.plots.theme import ACCENT, CONTRAST, INK, PAPER, Axes, Figure, Line2D


def tradeoff(
    figure: Figure,
    steps: Steps,
    own: Point,
    edges: Floats,
    score_name: str,
    own_name: str,
) -> None:
    """Precision and recall by threshold: as stairs or, where steps are left out, as dots."""
    (axes,) = theme.panels(figure, 3.6)
    x, tp, fp = steps.thresholds, steps.tp, steps.fp
    style: dict[str, Any] = {"marker": "o", "markersize": 3.5, "linewidth": 0.8}
    if steps.complete:  # Below the lowest score all is called positive; above the highest, nothing.
        x = np.r_[min(edges[0], x[0]), x, max(edges[-1], x[-1])]
        tp, fp, style = np.r_[tp[0], tp, 0], np.r_[fp[0], fp, 0], {"drawstyle": "steps-pre"}
    called = tp + fp > 0
    precision = axes.plot(x[called], tp[called] / (tp + fp)[called], color=ACCENT, **style)
    recall = axes.plot(x, tp / own.counts.positives, color=CONTRAST, linestyle=(0, (4, 1)), **style)
    line = score_axis(axes, edges, own, f"Threshold on the {score_name}")
    for value, colour in ((own.counts.precision, ACCENT), (own.counts.recall, CONTRAST)):
        if value is not None:
            axes.plot(own.threshold, value, "o", color=colour, mec=PAPER, markersize=8)
    axes.set(ylabel="Precision or recall", ylim=(-0.03, 1.04))
    axes.grid(axis="y")
    theme.legend(
        figure, [*precision, *recall, line], ["precision", "recall", f"{own_name} threshold"]
    )


def score_axis(axes: Axes, edges: Floats, own: Point, label: str) -> Line2D:
    pad = 0.01 * (edges[-1] - edges[0])
    axes.set(xlabel=label, xlim=(edges[0] - pad, edges[-1] + pad))
    axes.locator_params(axis="x", nbins=7)
    return axes.axvline(own.threshold, color=INK, linewidth=1, linestyle="--")
