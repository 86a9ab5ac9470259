"""A tree beside its regions, and the errors of a tree as it is pruned."""

from collections.abc import Sequence

from vaultgen.arrays import Floats, Ints
from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.plots.boundaries import mark_query, name_axes, scatter, shade
from vaultgen.plots.theme import (
    ACCENT,
    CONTRAST,
    INK,
    MUTED,
    PAPER,
    Axes,
    Figure,
    class_colour,
    legend,
    panels,
)

from .compute import Node, Pruned


def tree_and_regions(figure: Figure, plane: Plane, root: Node, regions: Ints, new: Floats) -> None:
    diagram, page = panels(figure, 3.4, 2, width_ratios=(1.1, 1))
    _branch(diagram, plane, root, 0, 0)
    diagram.set(xlim=(-1.75, 2.75), ylim=(2.45, -0.4))
    diagram.set_axis_off()
    shade(page, plane, regions)
    handles = [*scatter(page, plane, size=3.8), mark_query(page, new)]
    name_axes(page, plane)
    legend(figure, handles, [*plane.classes, "new bottle"])


def _branch(axes: Axes, plane: Plane, node: Node, x: float, y: float) -> None:
    """Draws a node at this place, and all that hangs from it."""
    if node.children:
        words, edge = f"{plane.names[node.feature]}\nat most {node.cut:.2f}?", MUTED
    else:
        share = f"{node.counts.max()} of {node.counts.sum()}"
        words, edge = f"{plane.classes[node.answer]}\n{share}", class_colour(node.answer)
    box = {"boxstyle": "round,pad=0.45", "fc": PAPER, "ec": edge, "lw": 1 if node.children else 2.2}
    axes.text(x, y, words, ha="center", va="center", bbox=box)
    for child, answer, side in zip(node.children, ("yes", "no"), (-1, 1), strict=False):
        axes.plot([x, x + side], [y, y + 1], color=MUTED, linewidth=1.2)
        axes.text(x + 0.85 * side, y + 0.48, answer, ha="center", va="center")
        _branch(axes, plane, child, x + side, y + 1)


def errors_by_size(figure: Figure, trees: Sequence[Pruned], chosen: Pruned) -> None:
    (axes,) = panels(figure, 2.8)
    leaves = [tree.leaves for tree in trees]
    handles = axes.plot(leaves, [tree.training for tree in trees], "s--", color=CONTRAST, ms=4)
    handles += axes.plot(leaves, [tree.fresh for tree in trees], "o-", color=ACCENT, ms=4)
    axes.plot(chosen.leaves, chosen.fresh, "o", ms=12, mfc="none", mec=INK)
    axes.set(xlabel="Leaves", ylabel="Wrong answers", xlim=(0, None))
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.grid(axis="y")
    legend(figure, handles, ["on the training points", "on fresh points"])
