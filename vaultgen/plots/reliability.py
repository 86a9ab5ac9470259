"""Reliability curves."""

from collections.abc import Sequence

import numpy as np

from vaultgen.evaluation.inspection.calibration import Reliability
from vaultgen.plots.theme import ACCENT, MUTED, PAPER, Figure, panels, short

FEW = 5  # A line through bins of fewer rows would draw only noise.


def reliability_curves(figure: Figure, models: Sequence[tuple[str, Reliability]]) -> None:
    rows = -(-len(models) // 3)
    columns = -(-len(models) // rows)
    height = 0.5 + 2.3 * rows if len(models) > 2 else 3.7
    grid = panels(figure, height, columns, rows)
    for at, (axes, (name, each)) in enumerate(zip(grid, models, strict=False)):
        axes.plot([0, 1], [0, 1], color=MUTED, linewidth=1, linestyle=":")
        low, high = each.bounds.T
        axes.vlines(each.promised, low, high, color=ACCENT, alpha=0.2, linewidth=3)
        full = each.rows >= FEW
        axes.plot(each.promised[full], each.observed[full], color=ACCENT, linewidth=1.2)
        sizes = 14 + 110 * np.sqrt(each.rows / each.rows.sum())
        faces = np.where(full, ACCENT, PAPER).tolist()
        axes.scatter(each.promised, each.observed, sizes, faces, edgecolors=ACCENT, zorder=3)
        summary = ", ".join(filter(None, (f"Brier {each.brier:.4f}", each.visible_temper)))
        axes.set_title(f"{short(name, 28)}\n{summary}", size=9)
        axes.set(xlim=(-0.06, 1.06), ylim=(-0.06, 1.06), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        axes.tick_params(labelleft=at % columns == 0)
        if len(models) == 1:
            axes.set(box_aspect=1, ylabel="Share that is really positive")
    for spare in grid[len(models) :]:
        spare.remove()
    figure.supxlabel("Predicted probability of the positive class")
    if len(models) > 1:
        figure.supylabel("Share that is really positive")
