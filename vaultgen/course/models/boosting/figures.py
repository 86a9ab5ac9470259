"""Boosting stage by stage, and the loss as trees are added."""

from collections.abc import Sequence

import numpy as np

from vaultgen.course.examples.seeds import CUTS, SPROUTED, WARMTH
from vaultgen.plots.theme import ACCENT, CONTRAST, INK, MUTED, THIRD, Figure, legend, panels

from .compute import BOLD, CAREFUL, Race, Stage

_TITLES = "The first guess", "After one tree", "After two trees"


def stage_by_stage(figure: Figure, stages: Sequence[Stage]) -> None:
    grid = panels(figure, 4.2, len(stages), 2, sharex=True, sharey="row")
    edges = [WARMTH[0] - 2, *CUTS, WARMTH[-1] + 2]
    above, below = grid[: len(stages)], grid[len(stages) :]
    for top, bottom, stage, title in zip(above, below, stages, _TITLES, strict=True):
        model = top.stairs(stage.forecast, edges, baseline=None, color=ACCENT, linewidth=2)
        top.vlines(WARMTH, stage.forecast, SPROUTED, color=CONTRAST)
        (seeds,) = top.plot(WARMTH, SPROUTED, "o", color=INK, ms=5)
        top.set(title=title, ylim=(-0.12, 1.12), yticks=[0, 0.5, 1])
        bottom.axhline(0, color=MUTED, linewidth=0.6)
        misses = bottom.vlines(WARMTH, 0, stage.residuals, color=CONTRAST)
        tree = bottom.stairs(stage.tree, edges, baseline=None, color=THIRD, linewidth=2)
        bottom.set(xticks=WARMTH, ylim=(-0.9, 0.7), yticks=[-0.5, 0, 0.5], xlabel="Soil, °C")
    above[0].set(ylabel="Sprouted")
    below[0].set(ylabel="Residual")
    legend(figure, [seeds, model, misses, tree], ["seed", "forecast", "residual", "the next tree"])


def loss_by_trees(figure: Figure, race: Race) -> None:
    runs = {BOLD: race.bold, CAREFUL: race.careful}
    for axes, (rate, run) in zip(panels(figure, 3, 2, sharey=True), runs.items(), strict=True):
        trees = np.arange(len(run.fresh)) + 1
        handles = axes.plot(trees, run.training, "--", color=CONTRAST)
        handles += axes.plot(trees, run.fresh, color=ACCENT)
        handles += axes.plot(run.best_trees, run.fresh.min(), "o", color=INK, ms=5)
        axes.set(title=f"Learning rate {rate:g}", xlabel="Trees")
        axes.grid(axis="y")
    figure.axes[0].set(ylabel="Log loss (lower is better)", ylim=(0, None))
    legend(figure, handles, ["on the training points", "on fresh points", "the best place to stop"])
