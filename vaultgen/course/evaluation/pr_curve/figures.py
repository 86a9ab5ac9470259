from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from vaultgen.arrays import Array
from vaultgen.course.examples.figures.ten_digits import digit_colour, thumbnail
from vaultgen.course.examples.ten_digits import FIVE, SCORES, counts_at
from vaultgen.evaluation.metrics.scores import Counts, Curve
from vaultgen.plots.closeups import DOT, OWN, corner_span, enlarge, whole_and_corner
from vaultgen.plots.curves import pr_frame, pr_line
from vaultgen.plots.theme import ACCENT, CONTRAST, MUTED, PAPER, Figure, legend, panels, short

_TARGET: dict[str, Any] = {"marker": "D", "color": CONTRAST, **DOT}


class WantedPrecision(NamedTuple):
    precision: float
    counts: Counts | None  # At the threshold that reaches it.


def pr_span(curve: Curve) -> float | None:
    """The side of the corner that is worth enlarging, if any is."""
    return corner_span([np.maximum(1 - curve.recall, 1 - curve.precision)])


def strips(figure: Figure, images: Array) -> None:
    """The curve of the ten digits. Each 5 stands in the strip that it adds to the area."""
    (axes,) = panels(figure, 3.9)
    width, corners = 1 / sum(FIVE), [(0.0, 1.0)]
    for image, five, score in zip(images, FIVE, SCORES, strict=True):
        counts = counts_at(score)
        recall, precision = counts.tp * width, counts.tp / (counts.tp + counts.fp)
        corners.append((recall, precision))
        axes.plot(recall, precision, marker="o" if five else "X", color=digit_colour(five), **DOT)
        if five:
            middle = recall - width / 2
            axes.bar(middle, precision, width, color=ACCENT, alpha=0.16, edgecolor=PAPER, lw=2)
            axes.text(middle, 0.27, f"{precision:g}", ha="center", size=10.5)
            thumbnail(axes, image, (middle, 0.14), 0.14)
    axes.plot(*zip(*corners, strict=True), drawstyle="steps-pre", color=ACCENT)
    axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1.04), ylim=(0, 1.05))
    keys = [
        axes.plot([], [], marker=marker, color=digit_colour(five), **DOT)[0]
        for marker, five in (("o", True), ("X", False))
    ]
    legend(figure, keys, ["after a 5", "after another digit"])


def price_list(figure: Figure, curve: Curve, prices: Sequence[Counts]) -> None:
    (axes,) = panels(figure, 3.4)
    pr_line(axes, curve, color=ACCENT)
    for each in prices:
        at = each.tp / each.positives, each.tp / (each.tp + each.fp)
        axes.plot(*at, **OWN)
        words = f"{each.tp} hits,\n{each.fp} false alarms"
        axes.annotate(words, at, (-8, -8), textcoords="offset points", ha="right", va="top")
    pr_frame(axes, curve.prevalence)
    axes.text(0, curve.prevalence + 0.02, "guessing", color=MUTED)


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
