"""Precision and recall as two shares of the same true positives."""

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
