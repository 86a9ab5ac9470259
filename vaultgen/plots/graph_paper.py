"""Figures for exercises, whose values are read off a grid."""

from collections.abc import Mapping, Sequence

from vaultgen.plots.theme import (
    ACCENT,
    INK,
    PAPER,
    Axes,
    Figure,
    class_colour,
    class_marker,
    legend,
    panels,
)

GridPoint = tuple[int, int]


def graph_paper(figure: Figure, classes: Mapping[str, Sequence[GridPoint]], size: int) -> Axes:
    """Each class's points, on a square grid of whole numbers from 0 to `size`."""
    (axes,) = panels(figure, 4.2)
    handles = [
        axes.scatter(
            [x for x, _ in spots],
            [y for _, y in spots],
            s=70,
            color=class_colour(at),
            marker=class_marker(at),
            edgecolors=PAPER,
            zorder=3,
        )
        for at, spots in enumerate(classes.values())
    ]
    ticks, limits = range(size + 1), (-0.5, size + 0.5)
    axes.set(xticks=ticks, yticks=ticks, xlim=limits, ylim=limits, aspect="equal")
    axes.set(xlabel="x₁", ylabel="x₂")
    axes.grid()
    legend(figure, handles, list(classes))
    return axes


def label_spot(axes: Axes, spot: GridPoint, name: str, star: bool = False) -> None:
    if star:
        axes.scatter(*spot, s=190, color=INK, marker="*", edgecolors=PAPER, zorder=4)
    axes.annotate(name, spot, xytext=(6, 6), textcoords="offset points", fontweight="bold")


def number_grid(axes: Axes, cells: Sequence[Sequence[int]], most: int) -> None:
    """Squares, each shaded by its number and labelled with it. The first row is at the top."""
    for row, values in enumerate(cells):
        for column, value in enumerate(values):
            shade = 0.04 + 0.66 * value / most
            axes.bar(column, 0.96, 0.96, row - 0.48, color=ACCENT, alpha=shade, linewidth=0)
            axes.text(column, row, str(value), ha="center", va="center", fontsize=11)
    axes.set(xlim=(-0.5, len(cells[0]) - 0.5), ylim=(len(cells) - 0.5, -0.5), aspect="equal")
    axes.set(xticks=[], yticks=[])
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
