"""A curve with its corner enlarged, when all that matters is there."""

from collections.abc import Sequence
from typing import Any

from vaultgen.arrays import Floats
from vaultgen.plots.theme import INK, MUTED, PAPER, Axes, Figure, panels

_SPANS = (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3, 0.4)
DOT: dict[str, Any] = {"linestyle": "", "mec": PAPER, "markersize": 8, "zorder": 5}
OWN: dict[str, Any] = {"marker": "o", "color": INK, **DOT}


def corner_span(distances: Sequence[Floats]) -> float | None:
    """The side of the corner to enlarge, given each curve's distances from it, or None."""
    bend = max(float(each.min()) for each in distances)
    return next((span for span in _SPANS if 0 < 2.5 * bend <= span), None)


def whole_and_corner(figure: Figure, span: float | None) -> list[Axes]:
    """Axes for the whole curve and, with a `span`, for its corner."""
    if span:
        return panels(figure, 3.95, 2)
    (axes,) = panels(figure, 4.5)
    axes.set_box_aspect(0.78)
    return [axes]


def enlarge(views: Sequence[Axes], left: float, span: float) -> None:
    """Frames the corner in the first axes, and zooms the second in on it."""
    from matplotlib.patches import Rectangle

    whole, corner = views
    frame = Rectangle((left, 1 - span), span, span, fill=False, edgecolor=MUTED, zorder=4)
    whole.add_patch(frame)
    whole.set_title("The whole curve")
    pad = 0.03 * span
    corner.set(xlim=(left - pad, left + span + pad), ylim=(1 - span - pad, 1 + pad))
    corner.set(title="The framed corner, enlarged", ylabel="")
    corner.locator_params(nbins=5, steps=[1, 2, 5, 10])
