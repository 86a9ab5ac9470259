"""A classifier's scores, and what a threshold makes of them."""

from typing import Any

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.evaluation.thresholds.sweep import Point, ScoreSpread, Steps
from vaultgen.plots import theme
from vaultgen.plots.theme import ACCENT, CONTRAST, INK, MUTED, PAPER, Axes, Figure, Line2D


def distributions(
    figure: Figure,
    spread: ScoreSpread,
    own: Point,
    names: tuple[str, str],
    colours: tuple[str, str],
    score_name: str,
    own_name: str,
) -> None:
    """Positives above the axis and negatives below, so the threshold cuts out the four cells."""
    (axes,) = theme.panels(figure, 3.7)
    below = axes.stairs(-spread.negatives, spread.edges, fill=True, color=colours[0], alpha=0.85)
    above = axes.stairs(spread.positives, spread.edges, fill=True, color=colours[1], alpha=0.85)
    axes.axhline(0, color=MUTED, linewidth=0.8)
    line = _score_axis(axes, spread.edges, own, score_name.capitalize())
    room = 0.16 * (spread.positives.max() + spread.negatives.max()) or 1
    axes.set_ylim(-spread.negatives.max() - room, spread.positives.max() + room)
    corners = (("TN", 0, 0), ("FP", 1, 0), ("FN", 0, 1), ("TP", 1, 1))
    for count, (cell, yes, top) in zip(own.counts, corners, strict=True):
        axes.annotate(
            f"{cell} {count:,}",
            (own.threshold, 0.95 if top else 0.05),
            (8 if yes else -8, 0),
            xycoords=axes.get_xaxis_transform(),
            textcoords="offset points",
            ha="left" if yes else "right",
            va="center",
            weight="bold",
        )
    axes.yaxis.set_major_formatter(lambda share, _: f"{abs(share):.0%}")
    axes.locator_params(axis="y", nbins=6, steps=[1, 2, 5, 10])
    axes.set_ylabel("Share of its own class")
    labels = [f"really {names[1]}", f"really {names[0]}", f"{own_name} threshold"]
    theme.legend(figure, [above, below, line], labels)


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
    line = _score_axis(axes, edges, own, f"Threshold on the {score_name}")
    for value, colour in ((own.counts.precision, ACCENT), (own.counts.recall, CONTRAST)):
        if value is not None:
            axes.plot(own.threshold, value, "o", color=colour, mec=PAPER, markersize=8)
    axes.set(ylabel="Precision or recall", ylim=(-0.03, 1.04))
    axes.grid(axis="y")
    theme.legend(
        figure, [*precision, *recall, line], ["precision", "recall", f"{own_name} threshold"]
    )


def _score_axis(axes: Axes, edges: Floats, own: Point, label: str) -> Line2D:
    pad = 0.01 * (edges[-1] - edges[0])
    axes.set(xlabel=label, xlim=(edges[0] - pad, edges[-1] + pad))
    axes.locator_params(axis="x", nbins=7)
    return axes.axvline(own.threshold, color=INK, linewidth=1, linestyle="--")
