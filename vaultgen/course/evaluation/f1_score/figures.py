"""How the harmonic mean treats a lopsided pair."""

import numpy as np

from vaultgen.evaluation.metrics.formulas import f1
from vaultgen.evaluation.metrics.scores import Counts
from vaultgen.plots.theme import ACCENT, CONTRAST, INK, MUTED, PAPER, Figure, legend, panels


def two_means(figure: Figure, counts: Counts, name: str) -> None:
    left, right = panels(figure, 3.7, 2)
    recall = np.linspace(0, 1, 60)
    arithmetic = left.plot(recall, (1 + recall) / 2, color=CONTRAST, linestyle="--")
    harmonic = left.plot(recall, f1(1, recall), color=ACCENT)
    left.set(title="With precision fixed at 1", xlabel="Recall", ylabel="Mean of the two")
    left.set(xlim=(0, 1), ylim=(0, 1.03))
    left.grid()
    for level in (0.2, 0.4, 0.6, 0.8, 0.9):
        lowest = level / (2 - level)
        recall = np.geomspace(lowest, 1, 50)
        right.plot(recall, level * recall / (2 * recall - level), color=ACCENT, linewidth=1.1)
        right.text(1.035, lowest, f"{level}", va="center", color=MUTED, size=8.5)
    right.set(title="Lines of equal F1", xlabel="Recall", ylabel="Precision")
    right.set(xlim=(0, 1.13), ylim=(0, 1.03))
    right.spines["bottom"].set_bounds(0, 1)
    handles, labels = [*arithmetic, *harmonic], ["arithmetic mean", "harmonic mean (F1)"]
    if counts.precision is not None:
        at = [counts.tp / counts.positives], [counts.precision]
        handles += right.plot(*at, "o", color=INK, mec=PAPER, markersize=9, clip_on=False)
        labels.append(name)
    legend(figure, handles, labels)
