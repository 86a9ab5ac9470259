"""Precision-recall and ROC curves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from vaultgen.evaluation.metrics.scores import Curve
from vaultgen.plots.spacing import space_two_columns
from vaultgen.plots.theme import GRID, MUTED, WIDTH, Axes, Figure, Line2D, legend, panels, short

_UNIT = (-0.02, 1.02)
MOST_IN_A_ROW = 4  # More curves than this tangle, whatever their styles.


@dataclass(frozen=True)
class NamedCurve:
    name: str
    curve: Curve
    style: dict[str, Any]  # From `series_style`, or a class's colour.


def pr_line(axes: Axes, curve: Curve, **style: Any) -> Line2D:
    """Draws a precision-recall curve."""
    # Steps, as average precision counts them: a straight line between points would flatter.
    recall, precision = np.r_[0, curve.recall], np.r_[curve.precision[0], curve.precision]
    return axes.plot(recall, precision, drawstyle="steps-pre", **style)[0]


def roc_line(axes: Axes, curve: Curve, **style: Any) -> Line2D:
    """Draws a ROC curve."""
    return axes.plot(np.r_[0, curve.false_positive_rate], np.r_[0, curve.recall], **style)[0]


def pr_frame(axes: Axes, prevalence: float | None) -> None:
    """Labels the axes, and marks what guessing gives."""
    if prevalence is not None:
        axes.axhline(prevalence, color=MUTED, linewidth=1, linestyle=":")
    axes.set(xlabel="Recall", ylabel="Precision", xlim=_UNIT, ylim=_UNIT)
    axes.grid()


def roc_frame(axes: Axes) -> Line2D:
    """Labels the axes, and marks what guessing gives."""
    axes.set(
        xlabel="False positive rate", ylabel="True positive rate (recall)", xlim=_UNIT, ylim=_UNIT
    )
    axes.grid()
    return axes.plot([0, 1], [0, 1], color=MUTED, linewidth=1, linestyle=":")[0]


def overlaid(figure: Figure, curves: Sequence[NamedCurve], zoom: float | None) -> None:
    """PR and ROC curves and, with `zoom`, their best corners enlarged below them."""
    if len(curves) > MOST_IN_A_ROW:
        return _in_rows(figure, curves, zoom)
    rows = 2 if zoom else 1
    grid = panels(figure, 0.8 + 2.6 * rows + 0.2 * (len(curves) // 4), 2, rows)
    handles = _pair(grid[:2], curves, None)
    if zoom:
        _pair(grid[2:], curves, zoom)
    legend(figure, handles, [*(short(each.name, 30) for each in curves), "guessing"])
    space_two_columns(figure, 0.65, 0.8)


def _in_rows(figure: Figure, curves: Sequence[NamedCurve], zoom: float | None) -> None:
    """Draws a few curves in each row, over the rest in grey. With `zoom`, a first row has all."""
    count = -(-len(curves) // MOST_IN_A_ROW)
    heights = [2.5] * bool(zoom) + [3.0] * count
    figure.set_size_inches(WIDTH, sum(heights))
    strips = list(np.ravel(figure.subfigures(len(heights), height_ratios=heights)))  # type: ignore[arg-type]
    if zoom:
        _pair(strips.pop(0).subplots(1, 2), curves, None)
    for strip, places in zip(strips, np.array_split(range(len(curves)), count), strict=True):
        left, right = strip.subplots(1, 2)
        for other in (each for at, each in enumerate(curves) if at not in places):
            pr_line(left, other.curve, color=GRID, linewidth=1.2)
            roc_line(right, other.curve, color=GRID, linewidth=1.2)
        group = [curves[at] for at in places]
        *handles, _ = _pair([left, right], group, zoom)
        legend(strip, handles, [short(each.name, 30) for each in group], stretch=3.4)


def _pair(both: Sequence[Axes], curves: Sequence[NamedCurve], zoom: float | None) -> list[Line2D]:
    """Draws both kinds of curve. Returns a legend handle for each curve, and one for guessing."""
    (left, right), shares = both, {each.curve.prevalence for each in curves}
    style = {"linewidth": 1.8 if len(curves) < 4 else 1.5}
    for each in curves:
        pr_line(left, each.curve, **style, **each.style)
    handles = [roc_line(right, each.curve, **style, **each.style) for each in curves]
    pr_frame(left, min(shares) if len(shares) == 1 else None)
    chance = roc_frame(right)
    left.set_title("Precision-recall, top right corner" if zoom else "Precision-recall")
    right.set_title("ROC, top left corner" if zoom else "ROC")
    if zoom:
        high = 1 - zoom, 1 + zoom / 30
        left.set(xlim=high, ylim=high)
        right.set(xlim=(-zoom / 30, zoom), ylim=high)
        for line in (*left.lines, *right.lines):
            _keep_marks_in_view(line)
    for axes in both:
        axes.locator_params(nbins=3, steps=[1, 2, 5, 10])
    return [*handles, chance]


def _keep_marks_in_view(line: Any) -> None:
    """Puts a line's markers inside the enlarged corner. Those outside would only fill the file."""
    if line.get_markevery() is None:
        return
    (start, _), points = line.get_markevery(), line.get_xydata()
    seen = np.flatnonzero([line.axes.viewLim.contains(*point) for point in points])
    along = np.abs(points[seen] - points[seen[:1]]).sum(axis=1)
    spots = np.array([start, start + 0.45]) * along.max(initial=0)
    line.set_markevery([int(seen[np.abs(along - spot).argmin()]) for spot in spots if len(seen)])
