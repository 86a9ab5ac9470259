from collections.abc import Sequence

import numpy as np

from vaultgen.evaluation.metrics.formulas import recall, specificity
from vaultgen.evaluation.metrics.scores import Counts
from vaultgen.plots.theme import ACCENT, REST, Figure, legend, panels, short


def right_answers(
    figure: Figure, results: Sequence[tuple[str, Counts]], names: tuple[str, str]
) -> None:
    """A model and the dummy: the share that each gets right overall, and within each class."""
    (axes,) = panels(figure, 3.1)
    handles = []
    for (_, counts), colour, shift in zip(results, (ACCENT, REST), (-0.19, 0.19), strict=True):
        tn, fp, fn, tp = counts
        shares = [counts.accuracy, float(specificity(tn, fp)), float(recall(tp, fn))]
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
