"""A query among its nearest neighbours."""

import numpy as np

from vaultgen.course.examples.knn_query import Query
from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.plots import theme
from vaultgen.plots.boundaries import mark_query, name_axes, scatter
from vaultgen.plots.theme import INK, MUTED, WIDTH, Figure


def neighbours(figure: Figure, plane: Plane, query: Query) -> None:
    figure.set_size_inches(WIDTH, 4.1)
    grid = figure.add_gridspec(2, 2, width_ratios=(2.1, 1), height_ratios=(2.2, 1))
    whole, close, vote = map(figure.add_subplot, (grid[:, 0], grid[0, 1], grid[1, 1]))
    X = plane.data.train.X
    # A circle in standard deviations is an ellipse in the features' own units.
    reach = X.std(axis=0) * max(query.distances[-1], 0.01)
    turn = np.linspace(0, 2 * np.pi, 80)
    ring = query.point + reach * np.column_stack([np.cos(turn), np.sin(turn)])
    for axes, size in (close, 8), (whole, 5):
        axes.plot(*ring.T, color=MUTED, linewidth=1, linestyle="--")
        for row in query.rows:
            axes.plot(*np.column_stack([query.point, X[row]]), color=INK, linewidth=0.8)
        handles = [*scatter(axes, plane, size), mark_query(axes, query.point)]
    name_axes(whole, plane)
    low, high = query.point - 1.3 * reach, query.point + 1.3 * reach
    close.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), xticks=[], yticks=[])
    close.set(title="Close up", box_aspect=1)
    close.spines[:].set_visible(True)
    voted = np.flatnonzero(query.votes)
    colours = [theme.class_colour(plane.class_ids[at]) for at in voted]
    vote.barh(range(len(voted)), query.votes[voted], 0.7, color=colours)
    vote.set_yticks(range(len(voted)), [theme.short(plane.data.classes[at], 12) for at in voted])
    vote.set(
        xlabel="Votes",
        xticks=range(0, len(query.rows) + 1, 1 + len(query.rows) // 8),
        ylim=(len(voted) - 0.4, -0.6),
    )
    theme.legend(figure, handles, [*plane.data.classes, "query"])
