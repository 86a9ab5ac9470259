"""AND and XOR, the network that solves XOR, the loss by epoch, and the first layer's weights."""

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.plots.confusion import heatmap
from vaultgen.plots.theme import (
    ACCENT,
    CONTRAST,
    INK,
    MUTED,
    PAPER,
    Axes,
    Figure,
    Line2D,
    class_colour,
    class_marker,
    legend,
    panels,
)

from .compute import AND, SWITCHES, XOR, B, C, DigitNetwork, V, W
from .formulas import hidden_units

_LAMP = ["lamp off", "lamp on"]
_COLUMNS = 6


def _points(axes: Axes, places: Floats, labels: Ints) -> list[Line2D]:
    return [
        axes.plot(*places[labels == at].T, class_marker(at), color=class_colour(at), ms=12)[0]
        for at in (0, 1)
    ]


def and_or_xor(figure: Figure) -> None:
    grid = panels(figure, 2.9, 2)
    titles = "AND: a line will do", "XOR: it takes two"
    for axes, title, labels in zip(grid, titles, (AND, XOR), strict=True):
        handles = _points(axes, SWITCHES, labels)
        axes.set(title=title, xlabel="x₁", ylabel="x₂", xticks=[0, 1], yticks=[0, 1])
        axes.set(xlim=(-0.4, 1.4), ylim=(-0.4, 1.4), aspect=1)
    grid[0].axline((1.5, 0), (0, 1.5), color=INK, linewidth=1.4)
    for reach in 0.5, 1.5:
        grid[1].axline((reach, 0), (0, reach), color=MUTED, linewidth=1.2, linestyle="--")
    legend(figure, handles, _LAMP)


def xor_network(figure: Figure) -> None:
    """The network's wiring, beside the four points as its hidden layer gives them."""
    wiring, page = panels(figure, 3, 2, width_ratios=(1.5, 1))

    def signed(number: float) -> str:
        return f"{number:g}".replace("-", "\N{MINUS SIGN}")

    def wire(start: Floats, end: Floats, weight: float, along: float) -> None:
        wiring.plot(*np.c_[start, end], color=CONTRAST if weight < 0 else ACCENT, linewidth=1.6)
        x, y = start + along * (end - start)
        card = {"fc": PAPER, "ec": "none", "pad": 2}
        wiring.text(x, y, signed(weight), ha="center", va="center", bbox=card)

    places = np.array([[0, 1], [0, 0], [1, 1], [1, 0], [2, 0.5]])
    for unit in 0, 1:
        for feature in 0, 1:
            wire(places[feature], places[2 + unit], W[unit, feature], 0.3)
        wire(places[2 + unit], places[4], V[unit], 0.5)
    for (x, y), name in zip(places, ("x₁", "x₂", "h₁", "h₂", "z"), strict=True):
        wiring.plot(x, y, "o", ms=30, mfc=PAPER, mec=INK)
        wiring.text(x, y, name, ha="center", va="center", size=11)
    for (x, y), intercept in zip(places[2:], (*B, C), strict=True):
        below = 0.27 if y == 1 else -0.27
        wiring.text(x, y + below, f"adds {signed(intercept)}", ha="center", va="center")
    wiring.set(xlim=(-0.25, 2.4), ylim=(-0.4, 1.4), title="The network")
    wiring.set_axis_off()

    handles = _points(page, hidden_units(SWITCHES, W, B), XOR)
    page.axline((-C / V[0], 0), slope=-V[0] / V[1], color=INK, linewidth=1.4)
    page.set(title="What the output sees", xlabel="h₁", ylabel="h₂", xticks=[0, 1, 2])
    page.set(yticks=[0, 1], xlim=(-0.4, 2.4), ylim=(-0.4, 1.4))
    legend(figure, handles, _LAMP)


def loss_by_epoch(figure: Figure, network: DigitNetwork) -> None:
    (axes,) = panels(figure, 2.8)
    epochs = np.arange(len(network.training)) + 1
    handles = axes.plot(epochs, network.training, "--", color=CONTRAST)
    handles += axes.plot(epochs, network.held_out, color=ACCENT)
    axes.plot(network.best_epoch, network.held_out.min(), "o", ms=12, mfc="none", mec=INK)
    axes.set(xlabel="Epoch", ylabel="Log loss", xlim=(0, len(epochs)), ylim=(0, 1))
    axes.grid(axis="y")
    legend(figure, handles, ["on the training images", "on held-out images"])


def unit_weights(figure: Figure, weights: Floats) -> None:
    """Each hidden unit's weights as an image, all on one scale."""
    from matplotlib.patches import Patch

    (axes,) = panels(figure, 2.8)
    spaced = np.pad(weights, ((0, 0), (0, 1), (0, 1)), constant_values=np.nan)
    picture = np.vstack([np.hstack(list(row)) for row in np.split(spaced, len(spaced) // _COLUMNS)])
    strength = np.nan_to_num(np.abs(picture)) / np.quantile(np.abs(weights), 0.98)
    heatmap(axes, strength, np.where(picture < 0, CONTRAST, ACCENT))
    axes.images[0].get_array()[np.isnan(picture), 3] = 0  # type: ignore[index]
    axes.set(xticks=[], yticks=[], aspect="equal")
    swatches = [Patch(color=colour, alpha=0.75) for colour in (ACCENT, CONTRAST)]
    legend(figure, swatches, ["ink here turns the unit on", "ink here turns it off"])
