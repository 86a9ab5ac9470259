"""What numbering a category invents, and what filling a gap hides."""

import numpy as np

from vaultgen.plots.theme import ACCENT, CONTRAST, INK, REST, Figure, legend, panels

from .compute import CARRIERS, Deliveries, Parcels

_STEP = 0.5  # Kilograms in a bar.


def codes_and_columns(figure: Figure, found: Deliveries) -> None:
    codes, columns = grid = panels(figure, 3.0, 2, sharey=True)
    places = range(len(CARRIERS))
    for axes in grid:
        bars = axes.bar(places, found.counted, 0.6, color=REST, alpha=0.4)
    codes.plot(places, found.from_codes, "o-", color=CONTRAST, ms=7)
    dots = columns.plot(places, found.from_columns, "o", color=CONTRAST, ms=7)
    codes.set_xticks(places, [f"{name} = {at + 1}" for at, name in enumerate(CARRIERS)])
    columns.set_xticks(places, CARRIERS)
    codes.set(title="One column of codes", ylabel="Share that is late", ylim=(0, 1))
    columns.set_title("A column for each carrier")
    legend(figure, [bars[0], *dots], ["what happened", "what the model learns"])


def filled_gaps(figure: Figure, parcels: Parcels) -> None:
    grid, gap = (
        panels(figure, 3.0, 3, sharey=True, width_ratios=[5, 5, 1.3]),
        np.isnan(parcels.weight),
    )
    median = float(np.nanmedian(parcels.weight))
    weight = np.where(gap, median, parcels.weight)
    edges = np.arange(0, weight.max() + _STEP, _STEP)
    for axes, rows in zip(grid, (np.ones_like(gap), ~gap, gap), strict=True):
        late, every = (np.histogram(weight[r], edges)[0] for r in (rows & parcels.late, rows))
        handles = [
            axes.stairs(late, edges, fill=True, color=CONTRAST),
            axes.stairs(every, edges, baseline=late, fill=True, color=ACCENT, alpha=0.5),
        ]
    tip, tail = (median + _STEP, 0.8 * gap.sum()), (median + 2.5, 0.8 * gap.sum())
    grid[0].annotate("the gaps", tip, tail, arrowprops={"arrowstyle": "->", "color": INK})
    grid[0].set(title="Gaps filled", xlabel="Weight (kg)", ylabel="Parcels")
    grid[1].set(title="Indicator 0: weighed", xlabel="Weight (kg)")
    grid[2].set(title="1: a gap", xlim=(median - 1.5, median + 1.5))
    grid[2].set_xticks([median], [f"{median:.1f}"])
    legend(figure, handles, ["late", "on time"])
