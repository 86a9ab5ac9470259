"""The linear boundaries of the binary problems that a multiclass strategy makes."""

from collections.abc import Sequence

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.course.examples.class_splits import BinarySplit
from vaultgen.plots import theme
from vaultgen.plots.theme import INK, Figure


def straight_splits(
    figure: Figure,
    points: Floats,
    y: Ints,
    splits: Sequence[BinarySplit],
    classes: Sequence[str],
    features: Sequence[str],
) -> None:
    """One panel for each binary problem, tinted on the side where it says yes."""
    reach = 0.08 * np.ptp(points, axis=0)
    across, up = np.column_stack([points.min(axis=0) - reach, points.max(axis=0) + reach])
    row = theme.panels(figure, 2.9, len(splits), sharex=True, sharey=True)
    handles = {}
    for axes, split in zip(row, splits, strict=True):
        score = split.weights[0] * across + split.weights[1] * up[:, None] + split.intercept
        axes.contourf(
            across, up, score, [0, np.inf], colors=theme.class_colour(split.yes), alpha=0.16
        )
        axes.contour(across, up, score, [0], colors=INK, linewidths=1.2)
        for each in (split.yes, *split.no):
            (handles[each],) = axes.plot(
                *points[y == each].T,
                theme.class_marker(each),
                color=theme.class_colour(each),
                ms=4.2,
                mew=0,
            )
        other = classes[split.no[0]] if len(split.no) == 1 else "the rest"
        axes.set_title(f"{classes[split.yes]} or {other}?")
        axes.locator_params(nbins=4)
    row[0].set_ylabel(features[1])
    row[len(row) // 2].set_xlabel(features[0])
    theme.legend(figure, [handles[each] for each in range(len(classes))], classes)
