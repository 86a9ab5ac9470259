"""The error by k."""

import numpy as np

from vaultgen.plots import theme
from vaultgen.plots.theme import ACCENT, CONTRAST, MUTED, Figure

from .compute import KS, ErrorsByK


def error_by_k(figure: Figure, sweep: ErrorsByK) -> None:
    (axes,) = theme.panels(figure, 3.3)
    # Plain positions, since a logarithmic axis is slow to draw.
    x, fresh = np.log(KS), list(sweep.fresh.values())
    low, high = 1 - np.transpose(sweep.accuracies.intervals)
    band = axes.fill_between(x, low, high, color=ACCENT, alpha=0.18, linewidth=0)
    handles = axes.plot(x, list(sweep.training.values()), "s--", color=CONTRAST, ms=4)
    handles += axes.plot(x, fresh, "o-", color=ACCENT, ms=5)
    axes.text(x[0], fresh[0] + 0.02, "overfits", color=MUTED)
    axes.text(x[-1] - 0.15, fresh[-1] + 0.012, "underfits", color=MUTED, ha="right")
    axes.set_xticks(x, map(str, KS))
    axes.set(xlabel="Number of neighbours, k (logarithmic scale)", ylabel="Wrong answers")
    axes.set_yticks(np.arange(5) / 20)
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.grid(axis="y")
    labels = ["on the training points", "on fresh points", "95% interval"]
    theme.legend(figure, [*handles, band], labels)
