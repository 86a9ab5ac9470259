"""One number for each input of a model, as bars or laid out as an image."""

from collections.abc import Sequence

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.plots.confusion import heatmap
from vaultgen.plots.theme import ACCENT, CONTRAST, INK, MUTED, Axes, Figure, legend, panels, short

MAX_BARS = 8
MAX_IMAGES = 10
_COLUMNS = 5
_INKED = 0.55  # The share of its darkest ink at which an image is outlined.


def bars(axes: Axes, names: Sequence[str], values: Floats, label: str, limit: int = 22) -> None:
    """Draws bars for the values that lie furthest from zero, highest at the top."""
    top = sorted(np.argsort(-np.abs(values), kind="stable")[:MAX_BARS], key=lambda at: -values[at])
    axes.barh(range(len(top)), values[top], 0.65, color=np.where(values[top] < 0, CONTRAST, ACCENT))
    axes.axvline(0, color=MUTED, linewidth=0.8)
    axes.set_yticks(range(len(top)), [short(names[at], limit) for at in top])
    axes.set(xlabel=label, ylim=(len(top) - 0.4, -0.6))
    if not values.any():
        axes.set_xlim(-0.1, 0.1)  # Left alone, the axis would magnify rounding error.
    axes.locator_params(axis="x", nbins=4)


def largest_weights(figure: Figure, names: Sequence[str], values: Floats, label: str) -> None:
    """`bars`, as a whole figure."""
    (axes,) = panels(figure, 0.8 + 0.24 * min(len(names), MAX_BARS))
    bars(axes, names, values, label, 36)


def weight_images(figure: Figure, weights: Floats, means: Floats, names: Sequence[str]) -> None:
    """Draws each class's weights as an image, under the outline of the class's mean image."""
    from matplotlib.patches import Patch

    count, height, width = weights.shape
    columns = min(count, _COLUMNS)
    rows, above, beside = -(-count // columns), max(2, height // 4), max(1, width // 8)
    (axes,) = panels(figure, 0.6 + 1.55 * rows)
    picture = np.full((rows * (height + above), columns * (width + beside)), np.nan)
    ink = np.zeros_like(picture)
    for at, (image, mean, name) in enumerate(zip(weights, means, names, strict=True)):
        top, left = at // columns * (height + above) + above, at % columns * (width + beside)
        place = np.s_[top : top + height, left : left + width]
        # A few extreme pixels must not wash out the rest.
        picture[place] = image / (np.quantile(np.abs(image), 0.98) or 1)
        ink[place] = (mean - mean.min()) / (np.ptp(mean) or 1)
        axes.text(left + width / 2 - 0.5, top - 0.8, short(name, 14), ha="center", va="bottom")
    heatmap(axes, np.nan_to_num(np.abs(picture)), np.where(picture < 0, CONTRAST, ACCENT))
    axes.images[0].get_array()[np.isnan(picture), 3] = 0  # type: ignore[index]
    # A blank row below closes the outlines that reach the edge.
    axes.contour(np.pad(ink, ((0, 1), (0, 0))), [_INKED], colors=[INK], linewidths=0.8)
    axes.set(xticks=[], yticks=[], aspect="equal")
    swatches = [Patch(color=colour, alpha=0.75) for colour in (ACCENT, CONTRAST)]
    swatches.append(Patch(fill=False, edgecolor=INK, linewidth=0.8))
    legend(figure, swatches, ["raises the score", "lowers it", "average image"])


def importance_image(figure: Figure, importances: Floats) -> None:
    (axes,) = panels(figure, 2.7)
    heatmap(axes, importances / (importances.max() or 1))
    axes.set(xlabel="Pixel column", ylabel="Pixel row", aspect="equal")
    axes.locator_params(nbins=4, integer=True)
