"""The figure of the ranking."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vaultgen.plots.curves import NamedCurve
from vaultgen.plots.theme import ACCENT, CONTRAST, MUTED, Figure, legend, panels, short

_ZOOMS = (0.05, 0.1, 0.2, 0.4)


class RankingRow(NamedTuple):
    name: str
    score: float
    interval: tuple[float, float]
    margin: float | None  # Of its gap to the first entry; None leaves it out of that panel.


def ranking(
    figure: Figure, entries: Sequence[RankingRow], baseline: float | None, metric: str
) -> None:
    """Draws the scores, best first. With rivals, a second panel shows their gaps to the best."""
    paired = any(entry.margin is not None for entry in entries)
    grid = panels(figure, 1.3 + 0.28 * len(entries), 1 + paired, sharey=True)
    rows, scores = np.arange(len(entries)), np.array([entry.score for entry in entries])
    left, right = grid[0], grid[-1]
    left.hlines(rows, *np.transpose([entry.interval for entry in entries]), color=ACCENT)
    handles, labels = left.plot(scores, rows, "o", color=ACCENT, ms=4), ["score and 95% interval"]
    if baseline is not None:
        handles.append(left.axvline(baseline, color=MUTED, linewidth=1, linestyle=":"))
        labels.append("the dummy")
    left.set_yticks(rows, [short(entry.name, 30) for entry in entries])
    left.set(xlabel=metric[0].upper() + metric[1:], ylim=(len(entries) - 0.4, -0.6))
    if paired:
        margins = np.array([entry.margin for entry in entries], dtype=float)
        gaps = np.where(np.isnan(margins), np.nan, scores - scores[0])
        right.axvline(0, color=MUTED, linewidth=1)
        right.hlines(rows, gaps - margins, gaps + margins, color=CONTRAST)
        handles += right.plot(gaps, rows, "D", color=CONTRAST, ms=3.5)
        labels.append("gap and noise margin")
        right.set_xlabel("Gap to the best")
    for axes in grid:
        axes.grid(axis="y")
        axes.locator_params(axis="x", nbins=4)
    legend(figure, handles, labels)


def corner(curves: Sequence[NamedCurve]) -> float | None:
    """The side of a square that shows where most imperfect curves turn, if it is a small one."""
    misses = [np.maximum(1 - c.curve.precision, 1 - c.curve.recall).min() for c in curves]
    typical = np.median([miss for miss in misses if miss] or [1])
    return next((side for side in _ZOOMS if 2.5 * typical <= side), None)
