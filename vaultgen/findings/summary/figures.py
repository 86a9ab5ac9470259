"""The figures of Findings: outcomes by threshold, and partial dependence."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.evaluation.metrics.scores import Counts
from vaultgen.evaluation.thresholds.sweep import Steps
from vaultgen.plots import theme
from vaultgen.plots.theme import ACCENT, CONTRAST, INK, MUTED, PAPER, Axes, Figure, short
from vaultgen.settings import Costs


class ThresholdInUse(NamedTuple):
    """The out-of-fold outcomes at ascending thresholds, and at the one in use."""

    steps: Steps
    threshold: float
    counts: Counts
    span: tuple[float, float]


class Panel(NamedTuple):
    feature: str
    values: Floats
    names: Sequence[str]  # Of the values, for a category.
    lines: dict[int, Floats]  # By class.


def cost_curve(figure: Figure, used: ThresholdInUse, costs: Costs, score_name: str) -> None:
    (axes,), counts = theme.panels(figure, 3.5), used.counts

    def cost(tp: Ints | int, fp: Ints | int) -> Floats:
        spent = costs.miss * (counts.positives - tp) + costs.false_alarm * fp
        return np.asarray(spent / counts.rows)

    x, tp, fp, style = _line(used)
    handles = axes.plot(x, cost(tp, fp), color=ACCENT, **style)
    everyone, no_one = float(cost(counts.positives, counts.negatives)), float(cost(0, 0))
    handles.append(axes.axhline(everyone, color=CONTRAST, linewidth=1.3, linestyle=(0, (5, 1.5))))
    handles.append(axes.axhline(no_one, color=MUTED, linewidth=1.3, linestyle=(0, (1, 1.5))))
    handles += axes.plot(
        used.threshold, cost(counts.tp, counts.fp), "o", color=INK, mec=PAPER, ms=8
    )
    # A baseline that towers over the other would flatten the valley.
    steep = max(everyone, no_one) > 8 * min(everyone, no_one) and cost(tp, fp).min() > 0
    if steep:
        axes.set(yscale="log", ylabel="Cost per row (log scale)")
        axes.yaxis.set_major_formatter("{x:g}")
        axes.yaxis.set_minor_formatter("")
    else:
        axes.set(ylim=(0, None), ylabel="Cost per row")
    _threshold_axis(axes, used, score_name)
    theme.legend(figure, handles, ["the model", "flag every row", "flag none", "threshold in use"])


def trade_curve(
    figure: Figure, used: ThresholdInUse, recall: float | None, score_name: str
) -> None:
    (axes,), counts = theme.panels(figure, 3.5), used.counts
    x, tp, fp, style = _line(used)
    flags = tp + fp > 0
    handles = axes.plot(x, tp / counts.positives, color=CONTRAST, **style)
    handles += axes.plot(x[flags], tp[flags] / (tp + fp)[flags], color=ACCENT, **style)
    if used.steps.complete:  # The two must differ by more than their colours.
        handles[0].set_linestyle((0, (4, 1)))
    else:
        handles[1].set_marker("s")
    handles.append(axes.axvline(used.threshold, color=INK, linewidth=1, linestyle="--"))
    labels = ["recall", "precision", "threshold in use"]
    if recall:
        handles.append(axes.axhline(recall, color=MUTED, linewidth=1.3, linestyle=":"))
        labels.append("target recall")
    axes.set(ylabel="Recall or precision", ylim=(-0.03, 1.04))
    _threshold_axis(axes, used, score_name)
    theme.legend(figure, handles, labels)


def _line(used: ThresholdInUse) -> tuple[Floats, Ints, Ints, dict[str, Any]]:
    """The points to draw, and their style: stairs or, where steps are left out, dots alone."""
    x, tp, fp, complete = used.steps
    if not complete:
        return x, tp, fp, {"marker": "o", "markersize": 3.5, "linestyle": "none"}
    # Below the lowest score every row is flagged, and above the highest none.
    x = np.r_[min(used.span[0], x[0]), x, max(used.span[1], x[-1])]
    return x, np.r_[tp[0], tp, 0], np.r_[fp[0], fp, 0], {"drawstyle": "steps-pre"}


def _threshold_axis(axes: Axes, used: ThresholdInUse, score_name: str) -> None:
    low, high = min(used.span[0], used.threshold), max(used.span[1], used.threshold)
    pad = 0.02 * (high - low)
    axes.set(xlabel=f"Threshold on the {score_name}", xlim=(low - pad, high + pad))
    axes.grid(axis="y")


def partial_dependence(
    figure: Figure, shown: Sequence[Panel], classes: Sequence[str], score_name: str
) -> None:
    columns = 2 if len(shown) == 4 else min(3, len(shown))
    rows = -(-len(shown) // columns)
    grid = theme.panels(figure, 0.6 + 2.2 * rows, columns, rows, sharey=True)
    handles = {}
    for axes, panel in zip(grid, shown, strict=False):
        x = np.arange(len(panel.values)) if panel.names else panel.values
        for at, scores in panel.lines.items():
            style: dict[str, Any] = {
                "color": theme.class_colour(at),
                "marker": theme.class_marker(at),
            }
            (handles[at],) = axes.plot(x, scores, ms=5, ls="" if panel.names else "-", **style)
        if panel.names:
            names = [short(name, 14) for name in panel.names]
            slant: dict[str, Any] = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
            crowded = len(names) * (1 + max(map(len, names))) * columns > 75
            axes.set_xticks(x, names, **(slant if crowded else {}))
            axes.set_xlim(-0.5, len(x) - 0.5)
        else:
            axes.locator_params(axis="x", nbins=4)
        axes.set_xlabel(short(panel.feature, 28))
        axes.grid(axis="y")
    for axes in grid[len(shown) :]:
        axes.remove()
    for axes in grid[::columns]:
        axes.set_ylabel(f"Mean {score_name}")
    theme.legend(
        figure, [handles[at] for at in sorted(handles)], [classes[at] for at in sorted(handles)]
    )
