"""What a constant answer scores, as the classes grow more skewed, and what weights do."""

import numpy as np

from vaultgen.plots.theme import ACCENT, CONTRAST, INK, MUTED, Figure, legend, panels, short

from .compute import readings
from .formulas import class_weights


def flattery(figure: Figure, share: float, positive: str) -> None:
    """`share` is that of the positive class in the vault's data."""
    (axes,) = panels(figure, 2.9)
    lines = [
        *axes.plot([0, 0.5, 1], [1, 0.5, 1], color=CONTRAST),
        *axes.plot([0, 1], [0.5, 0.5], color=ACCENT, linestyle="--"),
        axes.axvline(share, color=MUTED, linewidth=1, linestyle=":"),
    ]
    axes.plot(share, max(share, 1 - share), "o", color=CONTRAST)
    axes.plot(share, 0.5, "o", color=ACCENT)
    axes.set(xlabel="Share of the positive class", ylabel="Score of a constant answer")
    axes.set(xlim=(-0.01, 1.01), ylim=(0.4, 1.03), yticks=[0.5, 0.75, 1])
    legend(figure, lines, ["accuracy", "balanced accuracy", f"share of “{short(positive, 18)}”"])


def weighed(figure: Figure, cuts: tuple[float, float]) -> None:
    groups, edges = readings(), np.linspace(-4, 4.5, 18)
    balanced = class_weights(np.array([len(each) for each in groups]))
    views = {"Every patient counts alike": np.ones(2), "Every class counts alike": balanced}
    grid = panels(figure, 3, 2, sharey=True)
    for axes, (title, weights), cut in zip(grid, views.items(), cuts, strict=True):
        humps = [
            axes.stairs(np.histogram(each, edges)[0] * weight, edges, fill=True, fc=(colour, 0.55))
            for each, weight, colour in zip(groups, weights, (ACCENT, CONTRAST), strict=True)
        ]
        line = axes.axvline(cut, color=INK, linewidth=1.4, linestyle="--")
        axes.set(title=title, xlabel="Blood reading")
    grid[0].set(ylabel="Patients, times their weight")
    legend(figure, [*humps, line], ["healthy", "ill", "called ill from here up"])
