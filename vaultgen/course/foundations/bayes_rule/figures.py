"""A clue as counts and as areas, and what the prior does to it."""

import numpy as np

from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.evaluation.metrics.scores import Counts
from vaultgen.plots.theme import (
    ACCENT,
    INK,
    MUTED,
    PAPER,
    REST,
    Figure,
    class_colour,
    legend,
    panels,
)

from .compute import BAROLO, FLAVANOIDS, RICH
from .formulas import evidence, posterior

_BINS = 20


def clue_areas(figure: Figure, plane: Plane, counts: Counts) -> None:
    values, inside = plane.data.train.X[:, FLAVANOIDS], plane.data.train.y == BAROLO
    # Bins that are closed on the right and meet at the cut, as the clue does.
    width = np.ptp(values) / _BINS
    bins = np.ceil((values - RICH) / width).astype(int)
    first, size = bins.min(), np.ptp(bins) + 1
    edges = RICH + width * (np.arange(size + 1) + first - 1)
    own, every = (np.bincount(each - first, minlength=size) for each in (bins[inside], bins))

    spread, square = panels(figure, 3.4, 2, width_ratios=[1.2, 1])
    colours = REST, class_colour(BAROLO)
    handles = []
    for low, high, colour in ((0 * own, own, colours[1]), (own, every, colours[0])):
        for side, alpha in ((edges[1:] <= RICH, 0.3), (edges[1:] > RICH, 0.9)):
            top = np.where(side, high, low)
            patch = spread.stairs(top, edges, baseline=low, fill=True, color=colour, alpha=alpha)
        handles.append(patch)
    cut = spread.axvline(RICH, color=INK, linewidth=1.2, linestyle="--")
    spread.set(xlabel=plane.names[FLAVANOIDS], ylabel="Count", title="As counts")
    spread.locator_params(nbins=5)
    spread.locator_params(axis="y", integer=True)

    prior = counts.positives / counts.rows
    columns = (
        (0, prior, counts.tp, counts.fn, colours[1]),
        (prior, 1 - prior, counts.fp, counts.tn, colours[0]),
    )
    for left, across, shown, lacking, colour in columns:
        share = shown / (shown + lacking)
        for bottom, up, number, alpha in ((0, share, shown, 0.9), (share, 1 - share, lacking, 0.3)):
            square.bar(left, up, across, bottom, align="edge", color=colour, alpha=alpha, ec=PAPER)
            if number:
                label = {"boxstyle": "round,pad=0.2", "facecolor": PAPER, "edgecolor": "none"}
                x, y = left + across / 2, np.clip(bottom + up / 2, 0.04, 0.96)
                square.text(x, y, str(number), ha="center", va="center", bbox=label, fontsize=8.5)
    square.set(xlim=(0, 1), ylim=(0, 1), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1], title="As areas")
    square.set(xlabel="Share of all wines (prior)", ylabel="Share that is rich (likelihood)")
    legend(figure, [*handles, cut], [plane.classes[BAROLO], "other wines", "rich from here on"])


def by_prior(figure: Figure, counts: Counts) -> None:
    (axes,) = panels(figure, 3.1)
    likelihoods = counts.tp / counts.positives, counts.fp / counts.negatives
    priors = np.linspace(0.01, 1, 150) ** 2
    after = posterior(priors, likelihoods[0], evidence(priors, *likelihoods))
    axes.fill_between(priors, priors, after, color=ACCENT, alpha=0.12, linewidth=0)
    handles = axes.plot(priors, after, color=ACCENT)
    handles += axes.plot([0, 1], [0, 1], ":", color=MUTED, linewidth=1.2)
    here = counts.positives / counts.rows, counts.precision or 0
    handles += axes.plot(*here, "o", color=INK, ms=8, mec=PAPER)
    axes.set(xlabel="Prior", ylabel="Posterior", xlim=(0, 1), ylim=(0, 1.03))
    axes.grid()
    legend(figure, handles, ["after seeing the clue", "after a useless clue", "our cellar"])
