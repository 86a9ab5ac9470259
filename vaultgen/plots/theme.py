"""The one look of all figures. Importing this does not import matplotlib."""

import colorsys
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from vaultgen.obsidian.text import one_line

if TYPE_CHECKING:
    from matplotlib.artist import Artist as Artist
    from matplotlib.axes import Axes as Axes
    from matplotlib.figure import Figure as Figure
    from matplotlib.lines import Line2D as Line2D
else:
    Artist = Axes = Figure = Line2D = Any  # So that plots can name them in annotations.


WIDTH = 7.2  # Inches: about the width of a note.

# These four change places with a dark theme. All other colours must suit both backgrounds.
PAPER, INK, MUTED, GRID = "#fefefe", "#1f2430", "#5f6775", "#e2e5ea"
DARK = {PAPER: "#1e1e1e", INK: "#e4e6ea", MUTED: "#a5acb8", GRID: "#3a3d44"}

# Okabe and Ito's colours for colour-blind readers, then Paul Tol's. Shape tells classes apart too.
_CLASS_COLOURS = (
    "#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9",
    "#d55e00", "#999933", "#8866cc", "#44aa99", "#aa4499",
)  # fmt: skip
_MARKERS = "os^Dv<>PXph*"
REST = "#8c939e"  # All other classes together.

# For lines and bars that are not classes.
ACCENT, CONTRAST, THIRD = "#4477dd", "#ee6677", "#ccaa33"
# Apart in lightness as well as in hue. Two series of one colour differ in their dashes.
_SERIES = (ACCENT, CONTRAST, THIRD, "#44ccdd", INK, "#aa3388")
_DASHES = ("-", (0, (5, 1.5)), (0, (1, 1)), (0, (5, 1.5, 1, 1.5)))
_SERIES_MARKERS = "os^DvPX*<"
_UNMARKED = 3  # So few lines need no markers.

STYLE: dict[Any, Any] = {
    "font.size": 9.5,
    "font.family": "DejaVu Sans",
    "text.parse_math": False,  # A class named "$" is text.
    "text.color": INK,
    "figure.facecolor": PAPER,
    "figure.labelsize": 9.5,
    "figure.constrained_layout.h_pad": 0.06,
    "figure.constrained_layout.w_pad": 0.07,
    "axes.facecolor": "none",
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.titlesize": 10,
    "axes.titley": 1.0,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": GRID,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.labelsize": 8.5,
    "ytick.labelsize": 8.5,
    "lines.linewidth": 1.9,
    "lines.color": INK,
    "patch.edgecolor": INK,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "legend.columnspacing": 1.4,
    "legend.handletextpad": 0.5,
    "svg.fonttype": "none",  # Text stays text, in any script that the reader's fonts have.
    "svg.hashsalt": "vaultgen",
}


def class_colour(class_id: int) -> str:
    if class_id < len(_CLASS_COLOURS):
        return _CLASS_COLOURS[class_id]
    # No palette tells this many apart by itself, but golden steps of hue never repeat a colour.
    shade = colorsys.hls_to_rgb(class_id * 0.618034 % 1, 0.42 + 0.1 * (class_id % 3), 0.6)
    return "#" + bytes(round(255 * part) for part in shade).hex()


def class_marker(class_id: int) -> str:
    return _MARKERS[class_id % len(_MARKERS)]


def binary_colours(positive: int, classes: int) -> tuple[str, str]:
    """The colours of the negative and the positive class."""
    return class_colour(1 - positive) if classes == 2 else REST, class_colour(positive)


def series_style(number: int) -> dict[str, Any]:
    """The colour, dashes and markers of one of several lines that are not classes."""
    style = {"color": _SERIES[number % len(_SERIES)], "linestyle": _DASHES[number % len(_DASHES)]}
    if number < _UNMARKED:
        return style
    return style | {
        "marker": _SERIES_MARKERS[(number - _UNMARKED) % len(_SERIES_MARKERS)],
        "markersize": 5.5,
        "markeredgecolor": PAPER,
        "markeredgewidth": 0.4,
        # Staggered, so that lines which run together do not hide each other's marks.
        "markevery": (0.08 + 0.4 * (number * 0.618034 % 1), 0.4),
    }


def short(name: str, limit: int = 24) -> str:
    """A user's name, on one line and cut in the middle to fit."""
    name = one_line(name)
    half = (limit - 1) // 2
    return name if len(name) <= limit else f"{name[: limit - 1 - half]}…{name[-half:]}"


def panels(
    figure: Figure, height: float, columns: int = 1, rows: int = 1, **options: Any
) -> list[Axes]:
    """Sizes the figure and gives its axes, row by row."""
    from vaultgen.plots.canvas import MeasuredAxes

    figure.set_size_inches(WIDTH, height)
    kind = {"axes_class": MeasuredAxes}
    return list(figure.subplots(rows, columns, squeeze=False, subplot_kw=kind, **options).flat)


def legend(
    figure: Figure, handles: Sequence[Artist], labels: Sequence[str], stretch: float = 2
) -> None:
    """Adds a legend above the panels, in as many columns as fit.

    A label that a handle itself carries explains the whole legend, and becomes its title. `stretch`
    is the length of a handle, in letters.
    """
    labels = [short(label, 44) for label in labels]
    fit = max(1, int(WIDTH / (0.075 * max(map(len, labels)) + 0.3 + stretch / 8)))
    lines = -(-len(labels) // fit)
    box = figure.legend(
        handles,
        ["."] * len(labels),
        loc="outside upper center",
        ncols=-(-len(labels) // lines),
        handlelength=stretch,
    )
    if keys := [key for each in handles if (key := str(each.get_label() or "_"))[0] != "_"]:
        box.set_title(keys[0])
        box.get_title().set_fontsize(8)
    # Set afterwards, since matplotlib would hide a label that starts with an underscore.
    for text, label in zip(box.get_texts(), labels, strict=True):
        text.set_text(label)
