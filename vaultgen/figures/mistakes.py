"""Features that are correlated in the data, yet independent in each class."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from vaultgen.figures.theme import ACCENT, CONTRAST, REST, panels
from vaultgen.training.mistakes import Clouds

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def pooled_and_apart(figure: Figure, clouds: Clouds) -> None:
    pooled, apart = panels(figure, 3.1, 2, sharex=True, sharey=True)
    pooled.plot(*np.vstack(clouds.points).T, "o", color=REST, ms=3.5, mew=0)
    for points, marker, colour in zip(clouds.points, "os", (ACCENT, CONTRAST), strict=True):
        apart.plot(*points.T, marker, color=colour, ms=3.5, mew=0)
    pooled.set(title=f"All together: r = {clouds.overall:z.2f}", ylabel="Second feature")
    apart.set_title("By class: r = {:z.2f} and {:z.2f}".format(*clouds.within))
    for axes in pooled, apart:
        axes.set_xlabel("First feature")
        axes.locator_params(nbins=4)
