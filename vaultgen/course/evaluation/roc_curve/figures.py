from collections.abc import Sequence
from statistics import NormalDist

import numpy as np

from vaultgen.arrays import Array
from vaultgen.course.examples.figures.ten_digits import cut_line, digit_colour, thumbnail
from vaultgen.course.examples.ten_digits import DIGITS, FIVE, SCORES, counts_at
from vaultgen.evaluation.metrics.scores import Counts, Curve
from vaultgen.plots.closeups import OWN, whole_and_corner
from vaultgen.plots.curves import roc_frame, roc_line
from vaultgen.plots.theme import (
    ACCENT,
    CONTRAST,
    INK,
    MUTED,
    PAPER,
    REST,
    Figure,
    legend,
    panels,
)

# How far the positives' scores lie above the negatives', in standard deviations.
_LEADS = {"No skill": 0.0, "Some skill": 1.2, "Nearly perfect": 3.5}


def walk_and_pairs(figure: Figure, images: Array) -> None:
    """The curve of the ten digits, and the same on a grid with a square for each pair."""
    walk, grid = panels(figure, 3.9, 2)
    side = sum(FIVE)  # There are as many other digits, so both panels are square.
    corners = [(0.0, 0.0), *((c.fp / side, c.tp / side) for c in map(counts_at, SCORES))]
    for at, (image, digit, five) in enumerate(zip(images, DIGITS, FIVE, strict=True)):
        start, end = corners[at : at + 2]
        x, y = np.mean([start, end], axis=0)
        arrow = {"arrowstyle": "-|>", "color": digit_colour(five), "linewidth": 2}
        walk.annotate("", end, start, arrowprops=arrow | {"shrinkA": 0, "shrinkB": 0})
        beside = (x + 0.05, y + 0.02) if five else (x, y + 0.055)
        walk.text(*beside, str(digit), color=digit_colour(five), ha="center", va="center", size=11)
        thumbnail(grid, image, (-0.11, y) if five else (x, -0.11), 0.17)
        if not five:
            for row in range(side):
                won = row < round(y * side)
                colour, cell = ACCENT if won else CONTRAST, 1 / side
                grid.bar(x, cell, cell, row * cell, color=colour, alpha=0.25, edgecolor=PAPER, lw=2)
                mark = "\N{CHECK MARK}" if won else "\N{BALLOT X}"
                grid.text(x, (row + 0.5) / side, mark, ha="center", va="center", color=MUTED)
    roc_frame(walk)
    default = counts_at(0)
    dot = default.fp / side, default.tp / side
    walk.plot(*dot, **OWN)
    walk.annotate("T = 0", dot, (-7, 0), textcoords="offset points", ha="right", va="center")
    walk.set(title="The walk", xlim=(-0.05, 1.05), ylim=(-0.05, 1.13), aspect=1)
    grid.plot(*zip(*corners, strict=True), color=INK)
    grid.set(title="Does the 5 score higher?", xlim=(-0.22, 1.02), ylim=(-0.22, 1.02))
    grid.set_axis_off()


def three_cuts(figure: Figure, cuts: Sequence[int]) -> None:
    """The ten digits cut in three places, beside the point that each cut gives."""
    rows, plane = panels(figure, 3.1, 2, width_ratios=(1.35, 1))
    side = sum(FIVE)
    for row, (letter, cut) in enumerate(zip("ABC", cuts, strict=True)):
        counts = counts_at(cut)
        cut_line(rows, row, counts, 0.36)
        words = f"{letter}: T = {cut}".replace("-", "\N{MINUS SIGN}")
        rows.text(-0.3, row - 0.3, f"{words}; hits {counts.tp}, false alarms {counts.fp}")
        point = counts.fp / side, counts.tp / side
        plane.plot(*point, **OWN)
        plane.annotate(letter, point, (6, -13), textcoords="offset points")
    rows.set(xlim=(-0.5, len(DIGITS)), ylim=(len(cuts) - 0.6, -0.55))
    rows.set_axis_off()
    roc_frame(plane)
    plane.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05), aspect=1)


def quicker_or_sharper(
    figure: Figure, blunt: Curve, sharp: Curve, points: Sequence[Counts]
) -> None:
    (axes,) = whole_and_corner(figure, None)
    lines = [roc_line(axes, sharp, color=ACCENT), roc_line(axes, blunt, color=CONTRAST, ls="--")]
    for letter, each, shift in zip("ABC", points, ((8, -9), (5, -14), (-12, 5)), strict=True):
        point = each.fp / each.negatives, each.tp / each.positives
        axes.plot(*point, **OWN)
        axes.annotate(letter, point, shift, textcoords="offset points", weight="bold")
    names = [f"sees half, AUC {sharp.roc_auc:.2f}", f"sees a quarter, AUC {blunt.roc_auc:.2f}"]
    legend(figure, [*lines, roc_frame(axes)], [*names, "guessing"])


def shapes(figure: Figure) -> None:
    """Two bells of scores that move apart, above the curve that each pair gives."""
    grid = panels(figure, 3.5, len(_LEADS), 2, height_ratios=(1, 2.2))
    scores, share_below = np.linspace(-3.5, 7, 80), np.vectorize(NormalDist().cdf)
    for top, below, (name, lead) in zip(grid, grid[len(_LEADS) :], _LEADS.items(), strict=False):
        bells = [
            top.fill_between(
                scores, np.exp(-((scores - mean) ** 2) / 2), color=colour, alpha=0.5, lw=0
            )
            for mean, colour in ((0, REST), (lead, ACCENT))
        ]
        top.set(title=name, xlim=(lead / 2 - 5, lead / 2 + 5))
        top.set_axis_off()
        rates = share_below(-scores), share_below(lead - scores)
        below.plot(*rates, color=ACCENT)
        below.fill_between(*rates, color=ACCENT, alpha=0.12, linewidth=0)
        below.plot([0, 1], [0, 1], color=MUTED, linewidth=1, linestyle=":")
        below.text(0.97, 0.06, f"AUC {NormalDist().cdf(lead / 2**0.5):.2f}", ha="right")
        below.set(xticks=[0, 1], yticks=[0, 1], xlabel="False positive rate", aspect=1)
    grid[len(_LEADS)].set_ylabel("True positive rate")
    legend(figure, bells, ["scores of the negatives", "scores of the positives"])
