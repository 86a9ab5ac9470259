"""The vote of a growing forest, beside the trees that cast it."""

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.plots.theme import ACCENT, CONTRAST, Figure, legend, panels

from .compute import SIZES


def vote_by_size(figure: Figure, members: Floats, by_size: Floats) -> None:
    (axes,) = panels(figure, 3)
    handles = axes.plot(np.arange(len(members)) + 1, members, "x", color=CONTRAST, ms=4)
    handles += axes.plot(SIZES, by_size, "o-", color=ACCENT, ms=5)
    axes.set(xlabel="Trees", ylabel="Right on fresh points")
    axes.locator_params(axis="y", steps=[2, 10])
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.grid(axis="y")
    legend(figure, handles, ["each tree by itself", "the vote of all the trees so far"])
