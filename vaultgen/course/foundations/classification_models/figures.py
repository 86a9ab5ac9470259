"""Learning with labels and without, and a classifier's two kinds of answer."""

from string import ascii_uppercase

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.course.examples.k_means import Clusters
from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.plots import theme
from vaultgen.plots.boundaries import fill_above_zero, mark_query, name_axes, scatter
from vaultgen.plots.theme import INK, MUTED, PAPER, REST, Figure


def new_wine(figure: Figure, plane: Plane, query: Floats) -> None:
    (axes,) = theme.panels(figure, 3.4)
    handles = [*scatter(axes, plane, size=6), mark_query(axes, query)]
    name_axes(axes, plane)
    theme.legend(figure, handles, [*plane.classes, "the bottle"])


def labels_and_clusters(figure: Figure, plane: Plane, clusters: Clusters) -> None:
    left, right = theme.panels(figure, 3.4, 2, sharex=True, sharey=True)
    X = plane.data.train.X
    # Spokes, not colours: a cluster is no class, and must not look like one.
    spokes = np.stack([X, clusters.centres[clusters.assigned], np.full_like(X, np.nan)], axis=1)
    right.plot(*spokes.reshape(-1, 2).T, color=REST, linewidth=0.5, alpha=0.55)
    right.plot(*X.T, "o", color=MUTED, ms=3.6, mec=PAPER, mew=0.4)
    handles = scatter(left, plane)
    right.plot(*clusters.centres.T, "o", color=INK, ms=15, mec=PAPER)
    for letter, (x, y) in zip(ascii_uppercase, clusters.centres, strict=False):
        right.text(x, y, letter, color=PAPER, ha="center", va="center_baseline", weight="bold")
    left.set_title("Supervised: the labels are given")
    right.set_title("Unsupervised: k-means finds groups")
    name_axes(left, plane, 30)
    right.set_xlabel(left.get_xlabel())
    left.locator_params(nbins=5)
    theme.legend(figure, handles, plane.classes)


def probability_map(figure: Figure, plane: Plane, field: Floats, query: Floats, at: Floats) -> None:
    """Each class's probability as depth of colour, and the probabilities `at` one point."""
    axes, bars = theme.panels(figure, 3.7, 2, width_ratios=[2.3, 1])
    colours = [theme.class_colour(class_id) for class_id in plane.class_ids]
    for label, colour in enumerate(colours):
        own = field[..., label]
        lead = own - np.delete(field, label, axis=2).max(axis=2)
        # Translucent layers add up, so the colour deepens at each level.
        for layer in (lead, own - 0.7, own - 0.9, own - 0.99):
            fill_above_zero(axes, plane, layer, fc=(colour, 0.11), ec="none")
        fill_above_zero(axes, plane, lead, fc="none", ec=MUTED, lw=0.8)
    handles = scatter(axes, plane)
    star = mark_query(axes, query)
    name_axes(axes, plane)
    axes.locator_params(nbins=5)
    axes.set_title("Probabilities everywhere")

    places = np.arange(len(at))
    bars.bar_label(bars.barh(places, at, 0.6, color=colours), fmt="%.2f", padding=3)
    bars.set_yticks(places, [theme.short(name, 12) for name in plane.classes])
    bars.set(xlim=(0, 1.25), xticks=[0, 0.5, 1], xlabel="Probability", title="At the star")
    bars.spines["bottom"].set_bounds(0, 1)
    bars.invert_yaxis()
    theme.legend(figure, [*handles, star], [*plane.classes, "the bottle"])
