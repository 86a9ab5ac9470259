from collections.abc import Sequence

from vaultgen.arrays import Array
from vaultgen.course.examples.figures.ten_digits import digit_colour, thumbnail
from vaultgen.course.examples.ten_digits import FIVE, SCORES, counts_at
from vaultgen.evaluation.metrics.scores import Counts, Curve
from vaultgen.plots.closeups import DOT, OWN
from vaultgen.plots.curves import pr_frame, pr_line
from vaultgen.plots.theme import ACCENT, MUTED, PAPER, Figure, legend, panels


def strips(figure: Figure, images: Array) -> None:
    """The curve of the ten digits. Each 5 stands in the strip that it adds to the area."""
    (axes,) = panels(figure, 3.9)
    width, corners = 1 / sum(FIVE), [(0.0, 1.0)]
    for image, five, score in zip(images, FIVE, SCORES, strict=True):
        counts = counts_at(score)
        recall, precision = counts.tp * width, counts.tp / (counts.tp + counts.fp)
        corners.append((recall, precision))
        axes.plot(recall, precision, marker="o" if five else "X", color=digit_colour(five), **DOT)
        if five:
            middle = recall - width / 2
            axes.bar(middle, precision, width, color=ACCENT, alpha=0.16, edgecolor=PAPER, lw=2)
            axes.text(middle, 0.27, f"{precision:g}", ha="center", size=10.5)
            thumbnail(axes, image, (middle, 0.14), 0.14)
    axes.plot(*zip(*corners, strict=True), drawstyle="steps-pre", color=ACCENT)
    axes.set(xlabel="Recall", ylabel="Precision", xlim=(0, 1.04), ylim=(0, 1.05))
    keys = [
        axes.plot([], [], marker=marker, color=digit_colour(five), **DOT)[0]
        for marker, five in (("o", True), ("X", False))
    ]
    legend(figure, keys, ["after a 5", "after another digit"])


def price_list(figure: Figure, curve: Curve, prices: Sequence[Counts]) -> None:
    (axes,) = panels(figure, 3.4)
    pr_line(axes, curve, color=ACCENT)
    for each in prices:
        at = each.tp / each.positives, each.tp / (each.tp + each.fp)
        axes.plot(*at, **OWN)
        words = f"{each.tp} hits,\n{each.fp} false alarms"
        axes.annotate(words, at, (-8, -8), textcoords="offset points", ha="right", va="top")
    pr_frame(axes, curve.prevalence)
    axes.text(0, curve.prevalence + 0.02, "guessing", color=MUTED)
