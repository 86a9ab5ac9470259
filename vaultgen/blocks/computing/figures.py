"""The course's plots, arranged for a block: mostly one panel or line for each of its models."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.evaluation.formulas import one_feature
from vaultgen.evaluation.inspection.importance import Importance
from vaultgen.evaluation.inspection.learning_curves import LearningPoint
from vaultgen.findings.models.figures import importance_panel, learning_panel
from vaultgen.plots.confusion import matrix
from vaultgen.plots.curves import NamedCurve, pr_frame, pr_line
from vaultgen.plots.theme import INK, MUTED, Axes, Figure, class_colour, legend, panels, short
from vaultgen.plots.weights import MAX_BARS

Drawn = TypeVar("Drawn")


def confusions(
    figure: Figure, models: Sequence[tuple[str, Sequence[Sequence[int]]]], classes: Sequence[str]
) -> None:
    for axes, counts in _each_panel(figure, models, 2.9):
        matrix(axes, np.array(counts), classes)


def learning_curves(
    figure: Figure, models: Sequence[tuple[str, Sequence[LearningPoint]]], metric: str
) -> None:
    for axes, points in _each_panel(figure, models, 3.0):
        learning_panel(axes, points, metric)
    # One scale for all, so that their gaps can be compared.
    low, high = np.transpose([axes.get_ylim() for axes in figure.axes])
    ticks = [tick / 10 for tick in range(11) if low.min() <= tick / 10 <= high.max()]
    for axes in figure.axes if len(models) > 1 else ():
        axes.set(
            yticks=ticks if len(ticks) > 1 else axes.get_yticks(), ylim=(low.min(), high.max())
        )


def importances(
    figure: Figure, models: Sequence[tuple[str, Importance]], shape: tuple[int, int] | None
) -> None:
    height = 3.2 if shape else 1.0 + 0.28 * min(len(models[0][1].columns), MAX_BARS)
    for axes, found in _each_panel(figure, models, height):
        importance_panel(axes, found, shape)


def pr_curves(figure: Figure, curves: Sequence[NamedCurve]) -> None:
    (axes,) = panels(figure, 4.5)
    lines = [pr_line(axes, each.curve, **each.style) for each in curves]
    pr_frame(axes, curves[0].curve.prevalence)
    axes.set_box_aspect(0.78)
    names = [f"{short(each.name, 30)}, AP {each.curve.average_precision:.4f}" for each in curves]
    legend(figure, [*lines, axes.lines[-1]], [*names, "guessing"])


def sigmoid(
    figure: Figure,
    values: Floats,
    labels: Ints,
    intercept: float,
    weight: float,
    feature: str,
    sides: tuple[str, str],
) -> None:
    """Each row as a tick at 0 or 1, under the fitted probability."""
    (axes,) = panels(figure, 3.1)
    handles = []
    for label in 0, 1:
        x = values[labels == label]
        handles += axes.plot(x, np.full(len(x), label), "|", color=class_colour(label), ms=9)
    along = np.linspace(values.min(), values.max(), 200)
    handles += axes.plot(along, one_feature(along, weight, intercept), color=INK, linewidth=1.5)
    axes.axhline(0.5, color=MUTED, linewidth=0.8, linestyle=":")
    axes.set(xlabel=short(feature, 60), ylabel="Probability", yticks=[0, 0.5, 1])
    legend(figure, handles, [*sides, "sigmoid"])


def _each_panel(
    figure: Figure, models: Sequence[tuple[str, Drawn]], height: float
) -> Iterator[tuple[Axes, Drawn]]:
    """Two to a row, each under its model's title. A single one needs no title."""
    columns = min(len(models), 2)
    rows = -(-len(models) // columns)
    grid = panels(figure, height * rows, columns, rows)
    for axes, (title, drawn) in zip(grid, models, strict=False):
        yield axes, drawn
        axes.set_title(short(title, 44) if len(models) > 1 else "")
    for spare in grid[len(models) :]:
        spare.remove()
