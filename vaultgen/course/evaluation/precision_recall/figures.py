"""Precision and recall as two shares of the same true positives."""

from collections.abc import Sequence

from vaultgen.course.examples.figures.ten_digits import cut_line
from vaultgen.course.examples.ten_digits import DIGITS, counts_at
from vaultgen.evaluation.metrics.scores import Counts
from vaultgen.plots.theme import Figure, legend, panels, short


def two_shares(figure: Figure, counts: Counts, colours: tuple[str, str], sample: str) -> None:
    (axes,) = panels(figure, 2.3)
    negative, positive = colours
    # The bars share their true positives, so each kind of mistake sticks out on its own side.
    found = axes.barh([1, 0], counts.tp, 0.6, left=counts.fp, color=positive)
    alarms = axes.barh(1, counts.fp, 0.6, color=negative)
    missed = axes.barh(0, counts.fn, 0.6, left=counts.fp + counts.tp, color=positive, alpha=0.35)
    rows = ["Called positive\n(precision)", "Really positive\n(recall)"]
    axes.set_yticks([1, 0], rows)
    axes.set_xlabel(f"Number of {short(sample)}s")
    axes.locator_params(axis="x", integer=True)
    names = [f"false positives: {counts.fp:,}", f"true positives: {counts.tp:,}"]
    legend(figure, [alarms[0], found[0], missed[0]], [*names, f"false negatives: {counts.fn:,}"])


def cuts_and_shares(figure: Figure, cuts: Sequence[int]) -> None:
    """The ten digits cut in several places, with the precision and recall of each cut."""
    (axes,) = panels(figure, 2.1)
    for row, cut in enumerate(cuts):
        counts = counts_at(cut)
        cut_line(axes, row, counts, 0.62)
        precision = f"precision {counts.tp}/{counts.tp + counts.fp}"
        axes.text(len(DIGITS), row, precision, va="center", size=11)
        axes.text(
            len(DIGITS) + 3.4, row, f"recall {counts.tp}/{counts.positives}", va="center", size=11
        )
    axes.text(-0.3, -0.65, "lowest score", va="center")
    axes.text(len(DIGITS) - 0.5, -0.65, "highest score", ha="right", va="center")
    axes.set(xlim=(-0.5, len(DIGITS) + 5.8), ylim=(len(cuts) - 0.5, -0.9))
    axes.set_axis_off()
