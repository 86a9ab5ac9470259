"""The three shapes of a reliability curve."""

import numpy as np

from vaultgen.plots.theme import ACCENT, INK, MUTED, Figure, panels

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
