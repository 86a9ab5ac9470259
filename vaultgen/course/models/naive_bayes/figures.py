"""The correlations that naive Bayes ignores."""

import numpy as np

from vaultgen.plots import theme
from vaultgen.plots.confusion import heatmap
from vaultgen.plots.images import mosaic
from vaultgen.plots.theme import ACCENT, CONTRAST, INK, Figure

from .compute import WITNESS, Stroke


def one_stroke(figure: Figure, stroke: Stroke) -> None:
    from matplotlib.patches import Patch

    ones, links = theme.panels(figure, 3, 2, width_ratios=(2, 1))
    images, columns = np.concatenate([stroke.inked, stroke.blank]), len(stroke.inked)
    mosaic(ones, images, columns, images.max())
    ones.set_yticks([0, 1], ["inked", "blank"], color=INK)
    ones.set_title("Eight 1s")
    # A tile is eight pixels and a gap.
    down, across = (np.array(WITNESS) + 0.5) / 9 - 0.5
    rows, places = np.divmod(range(len(images)), columns)
    ring = {"mfc": "none", "mec": theme.THIRD, "mew": 1.8}
    (witness,) = ones.plot(places + across, rows + down, "o", ms=10, **ring)  # type: ignore[arg-type]
    colours = np.where(stroke.correlations < 0, CONTRAST, ACCENT)
    heatmap(links, np.abs(stroke.correlations), colours)
    links.plot(*WITNESS[::-1], "o", ms=16, **ring)  # type: ignore[arg-type]
    links.set(title="Among all the 1s", xticks=[], yticks=[], aspect="equal")
    swatches = [Patch(color=colour, alpha=0.75) for colour in (ACCENT, CONTRAST)]
    labels = ["one pixel", "inked when it is", "inked when it is not"]
    theme.legend(figure, [witness, *swatches], labels)
