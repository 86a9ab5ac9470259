from collections.abc import Sequence
from itertools import combinations

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.plots import theme
from vaultgen.plots.theme import ACCENT, CONTRAST, GRID, INK, MUTED, Figure


def line_ups(figure: Figure, classes: str) -> None:
    """Which classes each binary classifier learns from. Each letter is a class."""
    count = len(classes)
    rest = 2 * np.eye(count) - 1
    pairs = np.array([first - second for first, second in combinations(np.eye(count), 2)])
    layout = {"width_ratios": [len(rest), len(pairs)], "wspace": 0.12}
    both = theme.panels(figure, 2.7, 2, gridspec_kw=layout, sharey=True)
    roles = (1, "o", ACCENT), (-1, "X", CONTRAST), (0, ".", MUTED)
    for axes, table, name in zip(both, (rest, pairs), ("rest", "one"), strict=True):
        marks = [
            axes.plot(*np.nonzero(table == role), marker, color=colour, ms=13 if role else 4)[0]
            for role, marker, colour in roles
        ]
        axes.set_xticks(range(len(table)), [str(at + 1) for at in range(len(table))])
        axes.set(title=f"One-versus-{name}", xlabel="Binary classifier")
        axes.set(xlim=(-0.5, len(table) - 0.5), ylim=(count - 0.5, -0.5))
        axes.grid(axis="x", linewidth=22, color=GRID, alpha=0.6)
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0)
    both[0].set_yticks(range(count), list(classes))
    both[0].set_ylabel("Class")
    theme.legend(figure, marks, ["learned as yes", "learned as no", "left out"])


def two_averages(figure: Figure, f1: Floats, support: Ints, names: Sequence[str]) -> None:
    """Each class's bar is as wide as its say, so an average is the bars' mean height."""
    both = theme.panels(figure, 2.7, 2, sharey=True)
    colours = [theme.class_colour(at) for at in range(len(f1))]
    says = {"Macro": np.ones(len(f1)), "Weighted": support}
    for axes, (name, say) in zip(both, says.items(), strict=True):
        widths = say / say.sum()
        centres, mean = widths.cumsum() - widths / 2, float(widths @ f1)
        axes.bar(centres, f1, widths, color=colours, edgecolor=theme.PAPER)
        axes.axhline(mean, color=INK, linewidth=1.2, linestyle="--")
        axes.text(1, mean + 0.02, f"{mean:.2f}", ha="right")
        axes.set_xticks(centres, names)
        axes.set(title=f"{name} average", xlim=(0, 1), ylim=(0, 1))
    both[0].set_ylabel("F1 score")
