from collections.abc import Sequence

from vaultgen.course.examples.figures.two_sides import axis_names, draw_sides
from vaultgen.course.examples.two_sides import Sides
from vaultgen.plots.theme import ACCENT, INK, MUTED, Figure, legend, panels

from .compute import Separator


def descent(figure: Figure, sides: Sides, lines: Sequence[Separator]) -> None:
    left, right = panels(figure, 3.5, 2, width_ratios=(2, 3))
    left.plot([-2, 1, 3], [3, 0, 0], color=ACCENT)
    left.axvline(0, color=MUTED, linewidth=1, linestyle=":")
    for x, words in ((-1.05, "wrong"), (1.5, "right")):
        left.text(x, 3.2, words, ha="center", color=MUTED)
    left.set(xlabel="Label × score", ylabel="Hinge loss", ylim=(-0.1, 3.5))
    left.set(xticks=[-2, 0, 1, 3], yticks=[0, 1, 2, 3])
    handles = draw_sides(right, sides, 4.5)
    for line, dashes in zip(lines, (":", "--", "-"), strict=True):
        foot = -line.intercept * line.weights / (line.weights @ line.weights)
        ends = foot, foot + line.weights[::-1] * (1, -1)
        handles.append(right.axline(*ends, color=INK, linewidth=1.4, linestyle=dashes))
    across, up = axis_names(sides)
    right.set(xlabel=across, ylabel=up)
    legend(figure, handles, [*sides.names, *(f"{line.steps:,} steps" for line in lines)])
