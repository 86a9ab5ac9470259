"""Reliability curves."""

from collections.abc import Sequence

import numpy as np

from vaultgen.plots.theme import ACCENT, INK, MUTED, PAPER, Figure, panels, short

from .compute import Reliability

FEW = 5  # A line through bins of fewer rows would draw only noise.
_BOASTS = {"Calibrated": 1, "Overconfident": 3, "Timid": 1 / 3}


def tempers(figure: Figure) -> None:
    """Forecasters who state the true log odds, three times those, and a third of them."""
    grid, odds = panels(figure, 2.7, 3, sharey=True), np.exp(np.linspace(-15, 15, 301))
    for axes, (name, boast) in zip(grid, _BOASTS.items(), strict=True):
        axes.plot([0, 1], [0, 1], color=MUTED, linewidth=1, linestyle=":")
        axes.plot(odds**boast / (1 + odds**boast), odds / (1 + odds), color=ACCENT)
        really = 1 / (1 + 4 ** (-1 / boast))
        axes.plot(0.8, really, "o", color=INK, ms=6)
        axes.text(1, 0.03, f"says 80%,\ngets {really:.0%}", ha="right")
        axes.set(title=name, xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    grid[0].set_ylabel("Share that is really positive")
    grid[1].set_xlabel("Predicted probability")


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
        summary = ", ".join(filter(None, (f"Brier {each.brier:.4f}", each.temper)))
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
