"""What a search reports when there is nothing to find, and the folds that keep it honest."""

import numpy as np

from vaultgen.plots.theme import (
    ACCENT,
    CONTRAST,
    GRID,
    MUTED,
    THIRD,
    Artist,
    Figure,
    legend,
    panels,
)

from .compute import FOLDS, TRIED, Flattery


def flattered(figure: Figure, found: Flattery) -> None:
    (axes,) = panels(figure, 3)
    x = np.arange(len(TRIED))
    handles = axes.plot(x, found.winner, "s-", color=CONTRAST, ms=5)
    handles += axes.plot(x, found.nested, "o-", color=ACCENT, ms=5)
    handles.append(axes.axhline(0.5, color=MUTED, linewidth=1, linestyle="--"))
    axes.set_xticks(x, map(str, TRIED))
    axes.set(xlabel="Candidates tried", ylabel="Reported accuracy", ylim=(0.45, 0.72))
    axes.grid(axis="y")
    legend(figure, handles, ["the winner's own score", "nested score", "the truth"])


def one_outer_round(figure: Figure) -> None:
    (axes,) = panels(figure, 2.5)
    last = FOLDS - 1
    bars: dict[str, Artist] = {}
    for row in range(FOLDS):
        colours = [THIRD if fold == row else ACCENT for fold in range(last)]
        colours.append(CONTRAST if row == last else GRID)
        drawn = axes.barh(
            [row + 0.5 * (row == last)] * FOLDS, 0.97, 0.8, range(FOLDS), color=colours
        )
        bars |= dict(zip(colours, drawn, strict=True))
    rounds = [f"Inner round {row + 1}" for row in range(last)]
    axes.set_yticks([*range(last), last + 0.5], [*rounds, "Refit the winner"])
    axes.set_xticks(np.arange(FOLDS) + 0.5, [f"Fold {fold + 1}" for fold in range(FOLDS)])
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    roles = {ACCENT: "trains", THIRD: "chooses", GRID: "locked away", CONTRAST: "scores the choice"}
    legend(figure, [bars[colour] for colour in roles], list(roles.values()))
