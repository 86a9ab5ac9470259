"""Many classes from binary classifiers, and one score from many classes."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

import numpy as np

from vaultgen.arrays import Array, Floats, Ints
from vaultgen.figures.images import mosaic
from vaultgen.figures.theme import (
    ACCENT,
    CONTRAST,
    GRID,
    INK,
    MUTED,
    class_colour,
    class_marker,
    legend,
    panels,
    short,
)
from vaultgen.training.splits import Split

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_MAX_TICKS, _MAX_NUMBERED = 40, 12


def line_ups(figure: Figure, classes: str) -> None:
    """Which classes each binary classifier learns from. Each letter is a class."""
    count = len(classes)
    rest = 2 * np.eye(count) - 1
    pairs = np.array([first - second for first, second in combinations(np.eye(count), 2)])
    layout = {"width_ratios": [len(rest), len(pairs)], "wspace": 0.12}
    both = panels(figure, 2.7, 2, gridspec_kw=layout, sharey=True)
    roles = (1, "o", ACCENT), (-1, "X", CONTRAST), (0, ".", MUTED)
    for axes, table, name in zip(both, (rest, pairs), ("rest", "one"), strict=True):
        marks = [
            axes.plot(*np.nonzero(table == role), marker, color=colour, ms=13 if role else 4)[0]
            for role, marker, colour in roles
        ]
        axes.set_xticks(range(len(table)), [str(at + 1) for at in range(len(table))])
        axes.set(title=f"One-versus-{name}", xlabel="Binary classifier")
        axes.set(xlim=(-0.5, len(table) - 0.5), ylim=(count - 0.5, -0.5))
        axes.grid(axis="x", linewidth=22, color=GRID, alpha=0.6)
        axes.spines[:].set_visible(False)
        axes.tick_params(length=0)
    both[0].set_yticks(range(count), list(classes))
    both[0].set_ylabel("Class")
    legend(figure, marks, ["learned as yes", "learned as no", "left out"])


def class_scores(
    figure: Figure, f1: Floats, ids: Ints, names: Sequence[str], averages: tuple[float, float]
) -> None:
    (axes,) = panels(figure, 2.8 + _upright(names))
    axes.scatter(range(len(f1)), f1, 45, [class_colour(each) for each in ids], zorder=3)
    lines = [
        axes.axhline(averages[0], color=INK, linewidth=1.2, linestyle="--"),
        axes.axhline(averages[1], color=CONTRAST, linewidth=1.6, linestyle=":"),
    ]
    low = min(float(f1.min()), 0.98)
    axes.set(xlabel="Class", ylabel="F1 score", ylim=(low - 0.08 * (1 - low), 1 + 0.08 * (1 - low)))
    axes.locator_params(axis="y", nbins=5)
    axes.grid(axis="x")
    _name_classes(axes, names)
    legend(figure, lines, ["macro average", "weighted average"])


def detector_scores(
    figure: Figure,
    scores: Floats,
    ids: Ints,
    names: Sequence[str],
    image: Array | None,
    white: float,
) -> None:
    height = 2.7 + _upright(names)
    if image is None:
        (axes,) = panels(figure, height)
    else:
        picture, axes = panels(figure, height, 2, width_ratios=[1, 5])
        mosaic(picture, image[None], 1, white)
        picture.set_title("The image")
    bars = axes.bar(range(len(scores)), scores, 0.7, color=[class_colour(each) for each in ids])
    if len(scores) <= _MAX_NUMBERED:
        labels = [f"{score:z.2f}".replace("-", "−") for score in scores]
        axes.bar_label(bars, labels, size=8.5, padding=2)
    else:
        top = max(0, scores.max()) + 0.05 * np.abs(scores).max()
        legend(figure, axes.plot(scores.argmax(), top, "v", color=INK), ["highest score"])
    axes.axhline(0, color=INK, linewidth=1)
    axes.use_sticky_edges = False
    axes.margins(y=0.14)
    axes.locator_params(axis="y", nbins=5)
    axes.set(xlabel="Detector of class", ylabel="Score")
    _name_classes(axes, names)


def straight_splits(
    figure: Figure,
    points: Floats,
    y: Ints,
    splits: Sequence[Split],
    classes: Sequence[str],
    features: Sequence[str],
) -> None:
    """One panel for each binary problem, tinted on the side where it says yes."""
    reach = 0.08 * np.ptp(points, axis=0)
    across, up = np.column_stack([points.min(axis=0) - reach, points.max(axis=0) + reach])
    row = panels(figure, 2.9, len(splits), sharex=True, sharey=True)
    handles = {}
    for axes, split in zip(row, splits, strict=True):
        score = split.weights[0] * across + split.weights[1] * up[:, None] + split.intercept
        axes.contourf(across, up, score, [0, np.inf], colors=class_colour(split.yes), alpha=0.16)
        axes.contour(across, up, score, [0], colors=INK, linewidths=1.2)
        for each in (split.yes, *split.no):
            (handles[each],) = axes.plot(
                *points[y == each].T, class_marker(each), color=class_colour(each), ms=4.2, mew=0
            )
        other = classes[split.no[0]] if len(split.no) == 1 else "the rest"
        axes.set_title(f"{classes[split.yes]} or {other}?")
        axes.locator_params(nbins=4)
    row[0].set_ylabel(features[1])
    row[len(row) // 2].set_xlabel(features[0])
    legend(figure, [handles[each] for each in range(len(classes))], classes)


def _upright(names: Sequence[str]) -> float:
    """The inches that names take if they are too many to lie side by side, or else 0."""
    longest = max(len(short(name, 18)) for name in names)
    return 0.07 * longest if (longest + 1) * min(len(names), _MAX_TICKS) > 66 else 0


def _name_classes(axes: Axes, names: Sequence[str]) -> None:
    ticks = range(0, len(names), -(-len(names) // _MAX_TICKS))
    labels = [short(names[at], 18) for at in ticks]
    axes.set_xticks(ticks, labels, rotation=90 if _upright(names) else 0)
    axes.set_xlim(-0.6, len(names) - 0.4)
