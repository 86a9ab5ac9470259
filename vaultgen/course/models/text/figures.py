"""The messages as a table of words, and the words that weigh most."""

from collections.abc import Mapping, Sequence

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.plots.confusion import heatmap
from vaultgen.plots.theme import INK, MUTED, Figure, class_colour, panels


def word_table(figure: Figure, bags: Ints, labels: Ints) -> None:
    """A cell for each message and word. The words run from those of ham to those of spam."""
    (axes,) = panels(figure, 2.9)
    order = np.argsort(labels @ bags / bags.sum(axis=0), kind="stable")
    colours = np.array([class_colour(label) for label in labels])[:, None]
    heatmap(axes, np.minimum(bags[:, order], 1), colours)
    ham = int((labels == 0).sum())
    axes.axhline(ham - 0.5, color=MUTED, linewidth=0.8)
    axes.set_yticks([ham / 2, (ham + len(labels)) / 2], ["ham", "spam"], color=INK)
    axes.set(xticks=[], xlabel=f"{bags.shape[1]} words", ylabel=f"{len(bags)} messages")


def heaviest_words(figure: Figure, sides: Sequence[Mapping[str, float]]) -> None:
    """For ham and for spam, its words with how many times likelier they are in that class."""
    grid = panels(figure, 2.7, 2, sharex=True)
    for at, (axes, name, words) in enumerate(zip(grid, ("ham", "spam"), sides, strict=True)):
        bars = axes.barh(list(words), list(words.values()), 0.65, color=class_colour(at))
        axes.bar_label(bars, fmt="{:.1f}", padding=3)
        axes.invert_yaxis()
        axes.margins(x=0.15)
        axes.tick_params(axis="y", labelcolor=INK, length=0)
        axes.set(title=f"Words that speak for {name}", xlabel=f"Times likelier in {name}")
