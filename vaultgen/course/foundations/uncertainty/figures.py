"""How far luck moves a score and a gap, and what can then be said."""

from collections.abc import Mapping

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.plots import theme
from vaultgen.plots.theme import ACCENT, CONTRAST, INK, MUTED, REST, THIRD, Axes, Figure

from .compute import SAMPLES, SKILL, Resampled, Sittings

# A gap and its margin, in units of the largest gap that would not matter.
_VERDICTS = {"Better": (5, 3), "A tie: cannot tell": (3, 5), "A tie: as good": (0.2, 0.6)}


def many_exams(figure: Figure, exams: Sittings) -> None:
    (axes,) = theme.panels(figure, 2.9)
    places, missed = np.arange(len(exams.scores)) + 1, np.abs(exams.scores - SKILL) > exams.reaches
    handles = [axes.axhline(SKILL, color=INK, linewidth=1.2, linestyle="--")]
    for chosen, colour, marker in ((~missed, ACCENT, "o"), (missed, CONTRAST, "s")):
        x, y, reach = places[chosen], exams.scores[chosen], exams.reaches[chosen]
        axes.vlines(x, y - reach, y + reach, color=colour, linewidth=3, alpha=0.35)
        handles += axes.plot(x, y, marker, color=colour, ms=4.5)
    axes.set(xlabel=f"Exam, each of {SAMPLES} new samples", ylabel="Accuracy")
    theme.legend(figure, handles, ["the true accuracy", "a score and its interval", "a miss"])


def paired(figure: Figure, rivals: Mapping[str, Resampled]) -> None:
    grid = theme.panels(figure, 4.3, 2, 2, sharex="row", sharey="row")
    for scores, gaps, (name, drawn) in zip(grid[:2], grid[2:], rivals.items(), strict=True):
        for values, colour, label in ((drawn.a, ACCENT, "A"), (drawn.rival, THIRD, name)):
            top = _heap(scores, values, colour)
            scores.text(float(values.mean()), top * 1.04, label, ha="center", weight="bold")
        _heap(gaps, drawn.gaps, CONTRAST)
        gaps.axvline(0, color=INK, linewidth=1.2, linestyle="--")
        scores.margins(y=0.18)
        scores.set(title=f"A against {name}", xlabel="Accuracy")
        gaps.set_xlabel(f"Gap: A less {name}")
    for axes in grid[::2]:
        axes.set_ylabel("Resamples")


def three_verdicts(figure: Figure) -> None:
    (axes,) = theme.panels(figure, 2.1)
    band = axes.axvspan(-1, 1, color=REST, alpha=0.22, linewidth=0)
    axes.axvline(0, color=MUTED, linewidth=1, linestyle="--")
    for at, (gap, margin) in enumerate(_VERDICTS.values()):
        bar = axes.plot([gap - margin, gap + margin], [at, at], c=ACCENT, lw=5, alpha=0.4)
        dot = axes.plot(gap, at, "o", color=ACCENT, ms=7)
    axes.set_yticks(range(len(_VERDICTS)), list(_VERDICTS))
    axes.set(xticks=[0], ylim=(len(_VERDICTS) - 0.5, -0.5), xlabel="Gap between two models")
    axes.tick_params(axis="y", length=0, labelcolor=INK, labelsize=9.5)
    theme.legend(figure, [*dot, *bar, band], ["the gap", "its margin", "too small to matter"])


def _heap(axes: Axes, values: Floats, colour: str) -> int:
    """A histogram with two possible scores in each bin. Gives its height."""
    steps = np.round(values * SAMPLES).astype(int) // 2
    counts = np.bincount(steps - steps.min())
    edges = (2 * (steps.min() + np.arange(len(counts) + 1)) - 0.5) / SAMPLES
    axes.stairs(counts, edges, fill=True, color=colour, alpha=0.55)
    return int(counts.max())
