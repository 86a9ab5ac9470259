"""The gardeners' fits, the parts of their error, and what more seeds do for them."""

import numpy as np

from vaultgen.plots.theme import ACCENT, CONTRAST, INK, REST, THIRD, Figure, legend, panels

from .compute import HOTTEST, JUMPY, SEEDS, SIZES, SOUND, STIFF, Gardens, chance, temperatures

_SHOWN = 12
_TITLES = {STIFF: "Too stiff", SOUND: "About right", JUMPY: "Too jumpy"}


def refits(figure: Figure, found: Gardens) -> None:
    grid, x = panels(figure, 3.1, 3, sharey=True), temperatures(SEEDS)
    for axes, (bands, fits) in zip(grid, found.fits.items(), strict=True):
        edges = np.linspace(0, HOTTEST, bands + 1)
        steps = np.column_stack([fits, fits[:, -1]])
        thin = axes.step(edges, steps[:_SHOWN].T, where="post", c=ACCENT, lw=0.8, alpha=0.35)
        mean = axes.step(edges, steps.mean(axis=0), where="post", c=CONTRAST, lw=2.2)
        truth = axes.plot(x, chance(x), "--", c=INK, lw=1.5)
        axes.set(title=f"{_TITLES[bands]}: {bands} bands", xlim=(0, HOTTEST), ylim=(-0.03, 1.03))
    grid[0].set_ylabel("Chance of sprouting")
    grid[1].set_xlabel("Temperature of the soil (°C)")
    names = ["one gardener's fit", "the average fit", "the truth"]
    legend(figure, [thin[0], *mean, *truth], names)


def error_parts(figure: Figure, found: Gardens) -> None:
    (axes,) = panels(figure, 3.0)
    places, (bias, variance, floor) = range(len(found.parts)), np.array([*found.parts.values()]).T
    bars = [
        axes.bar(places, bias, bottom=floor + variance, color=CONTRAST),
        axes.bar(places, variance, bottom=floor, color=ACCENT),
        axes.bar(places, floor, color=REST, alpha=0.35),
    ]
    axes.set_xticks(places, [str(bands) for bands in found.parts])
    axes.set(xlabel="Number of bands, from stiff to jumpy", ylabel="Mean squared error")
    legend(figure, [each[0] for each in bars], ["bias²", "variance", "irreducible"])


def learning_curves(figure: Figure, found: Gardens) -> None:
    grid, places = panels(figure, 3.1, 2, sharey=True), range(len(SIZES))
    for axes, (bands, growth) in zip(grid, found.growth.items(), strict=True):
        axes.fill_between(places, growth.new, growth.own, color=REST, alpha=0.16, linewidth=0)
        lines = axes.plot(places, growth.own, "s--", color=CONTRAST, ms=5)
        lines += axes.plot(places, growth.new, "o-", color=ACCENT, ms=5)
        lines.append(axes.axhline(found.ceiling, color=THIRD, linewidth=1.4))
        axes.set_xticks(places, [f"{size:,}" for size in SIZES])
        axes.set(title=f"{_TITLES[bands]}: {bands} bands", xlabel="Training seeds")
    grid[0].set_ylabel("Accuracy")
    legend(figure, lines, ["on the training seeds", "on new seeds", "the best possible"])
