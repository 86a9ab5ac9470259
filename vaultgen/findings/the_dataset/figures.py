"""A data set's classes, images and features."""

from collections.abc import Sequence

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.evaluation.inspection.aggregates import MIN_PUBLIC_ROWS
from vaultgen.plots import theme
from vaultgen.plots.images import mosaic
from vaultgen.plots.theme import GRID, MUTED, PAPER, REST, Axes, Figure

from .compute import ClassImages, Histogram, LevelCounts

_BARS_A_PANEL = 20


def class_balance(
    figure: Figure, classes: Sequence[str], train: Ints, test: Ints, sample: str
) -> None:
    from matplotlib.patches import Patch

    columns = 1 if len(classes) <= _BARS_A_PANEL else 2
    bars = -(-len(classes) // columns)
    total = train + test
    for number, axes in enumerate(theme.panels(figure, 1.25 + 0.22 * bars, columns, sharex=True)):
        ids = np.arange(len(classes))[number * bars : (number + 1) * bars]
        colours, places = [theme.class_colour(at) for at in ids], np.arange(len(ids))
        axes.barh(places, train[ids], 0.72, color=colours)
        ends = axes.barh(places, test[ids], 0.72, left=train[ids], color=colours, alpha=0.4)
        axes.bar_label(ends, [f"{size:,}" for size in total[ids]], padding=3, fontsize=8.5)
        axes.set_yticks(places, [theme.short(classes[at], 20) for at in ids])
        axes.set(xlim=(0, total.max() * (1 + 0.1 * columns)), ylim=(bars - 0.4, -0.6))
        axes.set_xlabel(f"Number of {theme.short(sample)}s")
        axes.locator_params(axis="x", integer=True, nbins=8 // columns)
        axes.tick_params(axis="y", length=0)
    keys = [Patch(facecolor=MUTED, alpha=alpha, linewidth=0) for alpha in (1, 0.4)]
    theme.legend(figure, keys, ["training set", "test set"])


def sample_images(figure: Figure, album: ClassImages, names: Sequence[str], white: float) -> None:
    classes, columns, height, width = album.images.shape
    size = min(6.4, 0.45 + 0.44 * classes * height / width)
    examples, means = theme.panels(figure, size, 2, width_ratios=[columns - 1, 1])
    mosaic(examples, album.images[:, :-1].reshape(-1, height, width), columns - 1, white)
    mosaic(means, album.images[:, -1], 1, white)
    examples.set_yticks(range(classes), [theme.short(name, 12) for name in names])
    examples.set(title="First training images", ylabel="Class")
    means.set_title("Mean")


def distributions(
    figure: Figure, histograms: Sequence[Histogram], ids: Sequence[int], names: Sequence[str]
) -> None:
    """Draws each feature's histograms, with each class on a line of its own."""
    columns = 3 if len(histograms) in (3, 5, 6) else min(2, len(histograms))
    grid = _grid(figure, len(histograms), columns, 0.85 + 0.27 * len(ids), extra=0)
    floors = -np.arange(len(ids))
    for number, (axes, each) in enumerate(zip(grid, histograms, strict=True)):
        heights = 0.92 * each.counts / np.maximum(each.counts.max(axis=1, keepdims=True), 1)
        axes.hlines(floors, each.edges[0], each.edges[-1], color=GRID, linewidth=1, zorder=0)
        for at, floor, height in zip(ids, floors, heights, strict=True):
            axes.stairs(
                floor + height, each.edges, baseline=floor, fill=True, color=theme.class_colour(at)
            )
        for floor in floors[~heights.any(axis=1)]:
            reason = f"fewer than {MIN_PUBLIC_ROWS} rows"
            axes.text(each.edges[[0, -1]].mean(), floor + 0.2, reason, ha="center", color=MUTED)
        if number % columns:
            axes.set_yticks([])
        else:
            axes.set_yticks(floors + 0.35, [theme.short(name, 18) for name in names])
        axes.set(xlabel=theme.short(each.name, 72 // columns), ylim=(floors[-1] - 0.05, 1.1))
        axes.locator_params(axis="x", nbins=9 // columns)
        axes.tick_params(axis="y", length=0)
        axes.spines["left"].set_visible(False)


def levels(
    figure: Figure, level_counts: Sequence[LevelCounts], ids: Sequence[int], names: Sequence[str]
) -> None:
    """Draws the classes' shares of each value, for features with few values."""
    columns = min(2, len(level_counts))
    most = max(len(each.levels) for each in level_counts)
    grid = _grid(figure, len(level_counts), columns, 0.85 + 0.25 * most, extra=0.55)
    colours = [*map(theme.class_colour, ids), REST]
    for axes, each in zip(grid, level_counts, strict=True):
        sizes, places = each.counts.sum(axis=1), range(len(each.levels))
        shares = 100 * each.counts.T / np.maximum(sizes, 1)
        bars = [
            axes.barh(places, share, 0.72, left=end - share, color=colour, ec=PAPER, lw=0.6)[0]
            for share, end, colour in zip(shares, shares.cumsum(axis=0), colours, strict=True)
        ]
        ticks = [
            f"{theme.short(name, 14)} ({size:,})"
            for name, size in zip(each.levels, sizes, strict=True)
        ]
        axes.set_yticks(places, ticks)
        axes.set(
            title=theme.short(each.name),
            xlabel="% of these rows",
            xlim=(0, 100),
            xticks=[0, 50, 100],
        )
        axes.set_ylim(most - 0.5, -0.5)
        axes.tick_params(axis="y", length=0)
    others = ["other classes"] * any(each.counts[:, -1].any() for each in level_counts)
    theme.legend(figure, bars[: len(names) + len(others)], [*names, *others])


def rounded_levels(
    figure: Figure, level_counts: Sequence[LevelCounts], ids: Sequence[int], names: Sequence[str]
) -> None:
    levels(figure, level_counts, ids, names)
    note = (
        f"Each class's count is rounded down to a multiple of {MIN_PUBLIC_ROWS}, "
        "so that no row stands out"
    )
    figure.supxlabel(note, color=MUTED, fontsize=9)


def _grid(figure: Figure, count: int, columns: int, height: float, extra: float) -> list[Axes]:
    rows = -(-count // columns)
    grid = theme.panels(figure, extra + height * rows, columns, rows)
    for spare in grid[count:]:
        spare.remove()
    return grid[:count]
