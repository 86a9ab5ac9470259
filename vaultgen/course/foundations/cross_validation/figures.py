"""The folds as pictures, and the gap between seen and unseen rows."""

from collections.abc import Sequence

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.plots import theme
from vaultgen.plots.boundaries import shade
from vaultgen.plots.theme import ACCENT, CONTRAST, INK, PAPER, THIRD, Axes, Figure, Line2D

from .compute import DepthCurve, Reshuffles, Round

# For each of twelve rows, its letter and its part in three rounds: trained on, held out or unused.
_DEALS = {
    "Stratified: each fold gets its share of class B": (
        "AAAAAAAAABBB",
        ("hhh......h..", "...hhh....h.", "......hhh..h"),
    ),
    "Grouped: patients P to U are never divided": (
        "PPQQRRRSTTTU",
        ("hhhh........", "....hhhh....", "........hhhh"),
    ),
    "Forward in time: from January to December": (
        "JFMAMJJASOND",
        ("...hhh      ", "......hhh   ", ".........hhh"),
    ),
}
_TRAINED, _HELD = (ACCENT, 0.4), (CONTRAST, 0.8)


def turns(figure: Figure, held: Ints, test: int) -> None:
    """Which rows each round trains on and holds out, with the rows sorted by fold."""
    folds, train = len(held), int(held.sum())
    (axes,) = theme.panels(figure, 1.1 + 0.32 * folds)
    starts = np.cumsum(held) - held
    for at in range(folds + 1):
        colours = [_HELD if fold == at else _TRAINED for fold in range(folds)]
        bars = axes.barh(at, held, 0.72, starts, color=colours, edgecolor=PAPER, linewidth=1.5)
        if at < folds:
            scored = bars[at]
            axes.text(starts[at] + held[at] / 2, at, f"fold {at + 1}", ha="center", va="center")
    tested = axes.barh(folds, test, 0.72, train, color=THIRD, alpha=0.8, edgecolor=PAPER)
    axes.set_yticks(range(folds + 1), [*(f"Round {at + 1}" for at in range(folds)), "Final model"])
    axes.set(xlabel="Wines", xticks=[0, train, train + test], xlim=(0, 1.01 * (train + test)))
    axes.tick_params(axis="y", length=0, labelcolor=INK, labelsize=9.5)
    axes.spines["left"].set_visible(False)
    axes.invert_yaxis()
    theme.legend(figure, [bars[0], scored, tested[0]], ["trained on", "held out", "test set"])


def each_round(figure: Figure, plane: Plane, rounds: Sequence[Round]) -> None:
    *each, last = theme.panels(figure, 4.9, 3, 2, sharex=True, sharey=True)
    for number, (axes, one) in enumerate(zip(each, rounds, strict=True), start=1):
        shade(axes, plane, one.regions)
        _marked(axes, plane, one.held, one.wrong, f"Round {number}")
    wrong = np.concatenate([one.wrong for one in rounds])
    handles = _marked(last, plane, np.arange(len(plane.data.train)), wrong, "Together")
    figure.supxlabel(plane.names[0])
    figure.supylabel(plane.names[1])
    theme.legend(figure, handles, [*plane.classes, "a mistake"])


def _marked(axes: Axes, plane: Plane, held: Ints, wrong: Ints, title: str) -> list[Line2D]:
    X, y, handles = plane.data.train.X, plane.data.train.y, []
    for at in plane.class_ids:
        points, marker = X[held[y[held] == at]].T, theme.class_marker(at)
        handles += axes.plot(*points, marker, color=theme.class_colour(at), ms=4, mew=0)
    handles += axes.plot(*X[wrong].T, "o", mfc="none", mec=INK, ms=9, mew=0.9)
    left, right, bottom, top = plane.extent
    axes.set(xlim=(left, right), ylim=(bottom, top))
    axes.set_title(f"{title}: {len(held) - len(wrong)} of {len(held)} right", fontsize=9.5)
    axes.locator_params(nbins=4)
    return handles


def lottery(figure: Figure, scores: Reshuffles) -> None:
    grid = theme.panels(figure, 3.3, 1, 2, sharex=True, sharey=True)
    titles = "One fifth held out, once", "Every fifth held out in turn"
    for axes, values, title, colour in zip(grid, scores, titles, (CONTRAST, ACCENT), strict=True):
        points = np.sort(np.round(100 * values))
        heights = np.arange(len(points)) - np.searchsorted(points, points)
        axes.plot(points / 100, heights + 1, "o", color=colour, ms=5.5, mew=0)
        axes.set_title(title, loc="left")
        axes.set(yticks=[])
        axes.spines["left"].set_visible(False)
    grid[1].set(xlabel="Accuracy on held-out wines", ylim=(0, None))


def ways_to_deal(figure: Figure) -> None:
    grid = theme.panels(figure, 4.0, 1, len(_DEALS))
    for axes, (title, (letters, parts)) in zip(grid, _DEALS.items(), strict=True):
        for at, part in enumerate(parts):
            cells = [(x, 0.94) for x, use in enumerate(part) if use != " "]
            colours = [_HELD if use == "h" else _TRAINED for use in part.strip()]
            axes.broken_barh(cells, (at - 0.42, 0.84), facecolors=colours)
        for x, letter in enumerate(letters):
            axes.text(x + 0.47, -0.6, letter, ha="center", va="bottom")
        axes.set_title(title, loc="left", weight="bold", fontsize=9.5)
        axes.set_yticks(range(len(parts)), [f"Round {at + 1}" for at in range(len(parts))])
        axes.set(xticks=[], xlim=(0, len(letters)), ylim=(len(parts) - 0.5, -1.4))
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)
    keys = grid[0].barh([0, 0], 0, color=[_TRAINED, _HELD])
    theme.legend(figure, list(keys), ["trained on", "held out"])


def seen_and_held(figure: Figure, depths: Sequence[int], curve: DepthCurve) -> None:
    (axes,) = theme.panels(figure, 2.9)
    seen, held, deals = curve.seen, curve.held, np.vstack([curve.held, curve.reshuffled])
    band = axes.fill_between(depths, deals.min(0), deals.max(0), color=ACCENT, alpha=0.16, lw=0)
    lines = axes.plot(depths, seen, "s--", color=CONTRAST, ms=5)
    lines += axes.plot(depths, held, "o-", color=ACCENT, ms=5)
    axes.plot(depths[int(held.argmax())], held.max(), "o", mfc="none", mec=INK, ms=13, mew=1.2)
    axes.set(xlabel="Greatest depth allowed to the tree", ylabel="Accuracy", xticks=depths)
    axes.locator_params(axis="y", nbins=5)
    axes.grid(axis="y")
    theme.legend(
        figure, [*lines, band], ["on training wines", "out of fold", "with other shuffles"]
    )
