"""The validation curve: how a score changes with each parameter of a search."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vaultgen.plots.theme import (
    ACCENT,
    CONTRAST,
    INK,
    REST,
    Artist,
    Axes,
    Figure,
    legend,
    panels,
    short,
)

_LETTERS = 76  # That fit side by side under a panel of full width.
_MOST_LABELS = 24


class ValidationPoint(NamedTuple):
    """One candidate's score, with its interval."""

    place: int  # Of its value among the profile's.
    score: float
    low: float
    high: float


class ValidationCurve(NamedTuple):
    """The scores along one parameter, with the others at their final values."""

    name: str
    values: tuple[str, ...]
    numeric: bool  # The values then ascend.
    points: tuple[ValidationPoint, ...]
    others: tuple[tuple[int, float], ...]  # The place and score of every other candidate.
    final: ValidationPoint


def validation_curves(
    figure: Figure, profiles: Sequence[ValidationCurve], nested: float, metric: str
) -> None:
    """Draws a panel for each curve, with the nested score as a dashed line."""
    columns = min(len(profiles), 2)
    rows = -(-len(profiles) // columns)
    grid = panels(figure, 0.6 + 2.5 * rows, columns, rows, sharey=True)
    keys: dict[str, Artist] = {}
    for axes, profile in zip(grid, profiles, strict=False):
        keys |= _profile(axes, profile)
        keys["nested score"] = axes.axhline(nested, color=CONTRAST, linestyle="--", linewidth=1.4)
        _name_values(axes, profile, columns)
        axes.grid(axis="y")
    for axes in grid[len(profiles) :]:
        axes.remove()
    figure.supylabel(f"Out-of-fold {metric}")
    legend(figure, list(keys.values()), list(keys))


def _profile(axes: Axes, profile: ValidationCurve) -> dict[str, Artist]:
    places, scores, low, high = np.transpose(profile.points)
    axes.vlines(places, low, high, color=ACCENT, alpha=0.45, linewidth=1.4)
    style = "o-" if profile.numeric else "o"
    keys: dict[str, Artist] = {"candidates": axes.plot(places, scores, style, c=ACCENT, ms=5)[0]}
    final = profile.final.place, profile.final.score
    keys["final choice"] = axes.plot(*final, "o", ms=12, mfc="none", mec=INK, mew=1.3)[0]
    if profile.others:
        places, scores = np.transpose(profile.others)
        keys["other combinations"] = axes.plot(places + 0.12, scores, "x", c=REST, ms=4)[0]
    return keys


def _name_values(axes: Axes, profile: ValidationCurve, columns: int) -> None:
    step = -(-len(profile.values) * columns // _MOST_LABELS) if profile.numeric else 1
    places = range(0, len(profile.values), step)
    labels = [short(profile.values[at], 22) for at in places]
    crowded = (max(map(len, labels)) + 1) * len(labels) * columns > _LETTERS
    axes.set_xticks(places, labels, rotation=30 * crowded, ha="right" if crowded else "center")
    axes.set(xlabel=short(profile.name, 80 // columns), xlim=(-0.5, len(profile.values) - 0.5))
