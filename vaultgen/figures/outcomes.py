"""A classifier's right and wrong answers, counted and shown."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from vaultgen.arrays import Array
from vaultgen.figures.images import mosaic
from vaultgen.figures.theme import ACCENT, CONTRAST, MUTED, REST, legend, panels, short
from vaultgen.training.scores import Counts

if TYPE_CHECKING:
    from matplotlib.figure import Figure

EXAMPLE_COLUMNS, EXAMPLE_ROWS = 6, 2
_CELLS = (
    ("True negatives (TN)", "rightly rejected"),
    ("False positives (FP)", "false alarms"),
    ("False negatives (FN)", "missed"),
    ("True positives (TP)", "found"),
)


def right_answers(
    figure: Figure, results: Sequence[tuple[str, Counts]], names: tuple[str, str]
) -> None:
    """A model and the dummy: the share that each gets right overall, and within each class."""
    (axes,) = panels(figure, 3.1)
    handles = []
    for (_, counts), colour, shift in zip(results, (ACCENT, REST), (-0.19, 0.19), strict=True):
        shares = [counts.accuracy, counts.tn / counts.negatives, counts.tp / counts.positives]
        bars = axes.barh(np.arange(3) + shift, shares, 0.34, color=colour)
        axes.bar_label(bars, [f"{share:.4f}" for share in shares], padding=4, size=8.5)
        handles.append(bars[0])
    negative, positive = (short(name, 20) for name in names)
    groups = ["All\n(accuracy)", f"Negatives\n({negative})", f"Positives\n({positive})"]
    axes.set_yticks(range(3), groups, size=9.5)
    axes.set(xlabel="Share answered rightly", xlim=(0, 1.11), ylim=(2.55, -0.55))
    axes.tick_params(axis="y", length=0)
    axes.spines["bottom"].set_bounds(0, 1)
    legend(figure, handles, [name for name, _ in results])


def four_cells(figure: Figure, counts: Counts, names: tuple[str, str]) -> None:
    from matplotlib.patches import FancyBboxPatch

    (axes,) = panels(figure, 4.0)
    for at, (count, (name, meaning)) in enumerate(zip(counts, _CELLS, strict=True)):
        y, x = divmod(at, 2)
        share = count / (counts.positives if y else counts.negatives)
        tile = FancyBboxPatch(
            (x - 0.485, y - 0.475),
            0.97,
            0.95,
            "round,pad=0,rounding_size=0.03",
            mutation_aspect=1.7,
            facecolor=ACCENT if x == y else CONTRAST,
            alpha=0.06 + 0.46 * share**0.5,
            linewidth=0,
        )
        axes.add_patch(tile)
        axes.text(x, y - 0.29, name, ha="center", va="center", size=10.5)
        axes.text(x, y + 0.02, f"{count:,}", ha="center", va="center", size=25, weight="bold")
        of_row = f"{share:.1%} of the {'positives' if y else 'negatives'}"
        axes.text(x, y + 0.31, f"{meaning}: {of_row}", ha="center", va="center", size=8.5)
    axes.set_xticks([0, 1], [short(name, 30) for name in names], size=10.5)
    axes.set_yticks(
        [0, 1], [short(name, 17) for name in names], size=10.5, rotation=90, va="center"
    )
    axes.set(xlim=(-0.5, 1.5), ylim=(1.5, -0.5), xlabel="Predicted class", ylabel="True class")
    axes.xaxis.tick_top()
    axes.xaxis.set_label_position("top")
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)


def example_cells(
    figure: Figure, stacks: Sequence[Array], titles: Sequence[str], white: float
) -> None:
    """Images from the four cells of a two-class matrix, laid out as the matrix is."""
    cells = panels(figure, 3.15, 2, 2)
    for at, (axes, images, title) in enumerate(zip(cells, stacks, titles, strict=True)):
        mosaic(axes, images, EXAMPLE_COLUMNS, white)
        axes.set_ylim(EXAMPLE_ROWS - 0.5, -0.5)
        axes.set_title(short(title, 44), color=ACCENT if at in (0, 3) else CONTRAST, loc="left")
        if not len(images):
            middle = (EXAMPLE_COLUMNS - 1) / 2, (EXAMPLE_ROWS - 1) / 2
            axes.text(*middle, "This cell is empty", ha="center", va="center", color=MUTED)


def captioned_images(
    figure: Figure, images: Array, captions: Sequence[str], columns: int, white: float
) -> None:
    (axes,) = panels(figure, 1.65)
    mosaic(axes, images, columns, white)
    axes.set_xticks(range(len(captions)), captions)
