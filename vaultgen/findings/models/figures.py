"""A model's learning curve and its permutation importance."""

from collections.abc import Sequence

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.evaluation.inspection.importance import Importance
from vaultgen.evaluation.inspection.learning_curves import LearningPoint
from vaultgen.evaluation.inspection.probes import patches
from vaultgen.plots.confusion import heatmap
from vaultgen.plots.spacing import space_two_columns
from vaultgen.plots.theme import ACCENT, CONTRAST, MUTED, Axes, Figure, panels, short
from vaultgen.plots.weights import MAX_BARS


def learning_and_importance(
    figure: Figure,
    steps: Sequence[LearningPoint],
    metric: str,
    importance: Importance,
    shape: tuple[int, int] | None,
) -> None:
    left, right = panels(figure, 3.0, 2)
    learning_panel(left, steps, metric)
    importance_panel(right, importance, shape)
    right.set_title("Permutation importance")
    widest = max((text.get_window_extent().width for text in right.get_yticklabels()), default=0)
    space_two_columns(figure, 0.75, 0.35 + widest / figure.dpi)


def learning_panel(axes: Axes, steps: Sequence[LearningPoint], metric: str) -> None:
    sizes, seen, held, folds = (np.array(each, dtype=float) for each in zip(*steps, strict=True))
    x = np.log2(sizes)
    axes.fill_between(x, *folds.T, color=ACCENT, alpha=0.15, linewidth=0)
    axes.plot(x, seen, "s--", color=CONTRAST, ms=4, label="trained on")
    axes.plot(x, held, "o-", color=ACCENT, ms=4, label="held out")
    drawn = np.concatenate([seen, held, folds.ravel()])
    drawn = drawn[np.isfinite(drawn)] if np.isfinite(drawn).any() else np.array([0, 1])
    high, span = drawn.max(), max(np.ptp(drawn), 0.05)
    # The room below the lines is for the legend.
    bottom, top = high - 1.3 * span, high + 0.06 * span
    axes.set_xticks(x, [f"{step.rows:,}" for step in steps])
    axes.locator_params(axis="y", nbins=4)
    axes.set_ylim(bottom, top)
    axes.set_yticks([tick for tick in axes.get_yticks() if max(bottom, 0) <= tick <= min(top, 1)])
    axes.set(xlabel="Training rows", ylabel=metric, title="Learning curve")
    axes.legend(loc="lower center", ncols=2, borderaxespad=0.1, columnspacing=0.8, fontsize=8.5)


def importance_panel(axes: Axes, importance: Importance, shape: tuple[int, int] | None) -> None:
    """Bars by column or, for images of this shape, a map of patches."""
    if shape:
        falls = [each.fall for each in sorted(importance.columns, key=lambda each: each.column)]
        _patches(axes, np.reshape(falls, (-1, patches(shape)[0, -1] + 1)))
    else:
        _bars(axes, importance)


def _bars(axes: Axes, importance: Importance) -> None:
    top = importance.columns[:MAX_BARS]
    places, falls = range(len(top)), [each.fall for each in top]
    colours = [(ACCENT, 1.0 if each.matters else 0.35) for each in top]
    axes.barh(places, falls, 0.65, color=colours)
    if not importance.doubt:
        margins = [each.margin for each in top]
        axes.errorbar(falls, places, xerr=margins, fmt="none", ecolor=MUTED, elinewidth=1)
    axes.axvline(0, color=MUTED, linewidth=0.8)
    axes.set_yticks(places, [short(each.name, 22) for each in top])
    axes.set(xlabel="Fall when shuffled", ylim=(len(top) - 0.4, -0.6))
    if not any(falls):
        axes.set_xlim(-0.1, 0.1)  # Left alone, the axis would magnify rounding error.
    axes.locator_params(axis="x", nbins=3)


def _patches(axes: Axes, drops: Floats) -> None:
    heatmap(axes, drops / max(drops.max(), 0.02))
    for (row, column), drop in np.ndenumerate(drops):
        axes.text(column, row, f"{drop:z.2f}", ha="center", va="center", size=8.5)
    axes.set(xticks=[], yticks=[], xlabel="Fall when this patch is shuffled", box_aspect=1)
