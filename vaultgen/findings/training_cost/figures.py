"""Measured times, in milliseconds."""

import math
from collections.abc import Sequence

from vaultgen.plots.theme import ACCENT, CONTRAST, Figure, legend, panels, short


def times_by_model(
    figure: Figure, titles: Sequence[str], fit: Sequence[float], predict: Sequence[float]
) -> None:
    (axes,) = panels(figure, 1.2 + 0.27 * len(titles))
    rows = range(len(titles))
    marks = [
        *axes.plot(fit, rows, "o", color=ACCENT, ms=7.5),
        *axes.plot(predict, rows, "D", color=CONTRAST, ms=5.5),
    ]
    times = [math.log10(time) for time in (*fit, *predict)]
    ticks = [10.0**power for power in range(math.floor(min(times)), math.ceil(max(times)) + 1)]
    axes.set_xscale("log")
    axes.minorticks_off()
    axes.set_xticks(ticks, [f"{tick:,g}" for tick in ticks])
    axes.set_yticks(rows, [short(title, 30) for title in titles])
    axes.set(xlim=(ticks[0] / 1.3, ticks[-1] * 1.3), ylim=(len(titles) - 0.5, -0.5))
    axes.set_xlabel("Milliseconds (logarithmic scale)")
    axes.grid()
    legend(figure, marks, ["fit", "predict"])


def times_by_rows(
    figure: Figure, rows: Sequence[int], fit: Sequence[float], predict: Sequence[float]
) -> None:
    (axes,) = panels(figure, 2.7)
    lines = [
        *axes.plot(rows, fit, "o--", color=ACCENT, clip_on=False),
        *axes.plot(rows, predict, "D-", color=CONTRAST, ms=5.5),
    ]
    axes.set_xticks(rows, [f"{count:,}" for count in rows])
    axes.set(xlabel="Training rows", ylabel="Milliseconds", xlim=(0, None), ylim=(0, None))
    axes.locator_params(axis="y", nbins=5)
    legend(figure, lines, ["fit", "predict"])
