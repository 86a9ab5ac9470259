"""The tumours under a line and a sigmoid, the loss, thresholds and the penalty."""

from collections.abc import Sequence

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.evaluation.formulas import one_feature
from vaultgen.plots import theme
from vaultgen.plots.boundaries import mark_query
from vaultgen.plots.theme import ACCENT, CONTRAST, GRID, INK, MUTED, PAPER, Figure

from .compute import FAR, THRESHOLDS, Penalty, Tumours
from .pencil import LABELS, MIDDLE, RADII, Guess, guess

CLASSES = ("benign", "malignant")


def line_or_sigmoid(figure: Figure, tumours: Tumours) -> None:
    left, right = theme.panels(figure, 3.3, 2, sharey=True)
    radius, colour = tumours.X[:, 0], theme.class_colour
    for axes, fit, far in (left, tumours.plain, FAR[:0]), (right, tumours.dragged, FAR):
        along = np.linspace(5, np.r_[radius, far].max() + 1, 200)
        axes.axhspan(0, 1, color=GRID, alpha=0.5, linewidth=0)
        axes.axhline(0.5, color=MUTED, linewidth=0.8, linestyle=":")
        handles = []
        for label in (0, 1):
            x = radius[tumours.malignant == label]
            handles += axes.plot(x, np.full(len(x), label), "|", color=colour(label), ms=9, mew=0.6)
        handles += axes.plot(far, np.ones(len(far)), "o", color=colour(1), mfc="none", ms=5)
        line = fit.line.intercept + fit.line.weights[0] * along
        handles += axes.plot(along, line, "--", color=CONTRAST)
        curve = one_feature(along, fit.curve.weights[0], fit.curve.intercept)
        handles += axes.plot(along, curve, color=INK, linewidth=1.5)
        axes.set(xlabel="Radius")
        axes.locator_params(axis="x", nbins=6)
    left.set(title="The real tumours", ylabel="Label, or prediction")
    left.set(ylim=(-0.45, 1.45), yticks=[0, 0.5, 1])
    right.set_title("With giant tumours added")
    theme.legend(figure, handles, [*CLASSES, "invented", "line", "sigmoid"])


def thresholds(figure: Figure, tumours: Tumours, query: Floats) -> None:
    (axes,) = theme.panels(figure, 3.8)
    # The score is linear, so its values at the corners give its contours exactly.
    x, y = np.meshgrid([6, 29], [8, 41])
    score = tumours.two.intercept + tumours.two.weights[0] * x + tumours.two.weights[1] * y
    handles = []
    for label in (0, 1):
        points, colour = tumours.X[tumours.malignant == label].T, theme.class_colour(label)
        handles += axes.plot(*points, theme.class_marker(label), color=colour, ms=3.6, mew=0)
    for threshold, dashes in zip(THRESHOLDS, (":", "-", "--"), strict=True):
        level = np.log(threshold / (1 - threshold))
        axes.contourf(x, y, score, [level, np.inf], colors=[theme.class_colour(1)], alpha=0.09)
        axes.contour(x, y, score, [level], colors=[INK], linestyles=dashes, linewidths=1.3)
        handles += axes.plot([], [], color=INK, linestyle=dashes, linewidth=1.3)
    axes.set(xlabel="Radius", ylabel="Texture")
    names = [*CLASSES, *(f"T = {threshold}" for threshold in THRESHOLDS), "our patient"]
    theme.legend(figure, [*handles, mark_query(axes, query)], names, 1.6)


def three_guesses(figure: Figure, guesses: Sequence[Guess], names: Sequence[str] = ()) -> None:
    grid, along = theme.panels(figure, 2.6, len(guesses), sharey=True), np.linspace(11, 19, 80)
    for axes, each in zip(grid, guesses, strict=True):
        axes.plot(along, one_feature(along - MIDDLE, each.weight, 0), color=INK, linewidth=1.5)
        for radius, label, given in zip(RADII, LABELS, each.given, strict=True):
            colour, height = theme.class_colour(label), given if label else 1 - given
            axes.plot([radius, radius], [label, height], ":", color=colour, linewidth=1.4)
            axes.plot(radius, label, theme.class_marker(label), color=colour, ms=7, mec=PAPER)
            axes.text(radius, 1.09 if label else -0.17, f"{given:.3f}", ha="center", size=9)
        axes.set(title=f"w = {each.weight:g}", xlabel="Radius", xticks=RADII)
    for axes, each, name in zip(grid, guesses, names, strict=False):
        axes.set_title(f"{name}: w = {each.weight:.2f}")
    grid[0].set(ylabel="Probability of malignant", ylim=(-0.25, 1.25), yticks=[0, 0.5, 1])


def loss_and_bowl(figure: Figure, path: Sequence[Guess]) -> None:
    left, right = theme.panels(figure, 2.8, 2)
    given = np.geomspace(0.005, 1, 80)
    left.plot(given, -np.log(given), color=ACCENT)
    for chance, words in (0.9, "sure, right"), (0.5, "unsure"), (0.01, "sure, wrong"):
        left.plot(chance, -np.log(chance), "o", color=INK, ms=5)
        left.annotate(
            words,
            (chance, -np.log(chance)),
            (-18 if chance > 0.5 else 6, 7),
            "data",
            "offset points",
        )
    left.set(title="One tumour", xlabel="Probability given to the truth", ylabel="Log loss")
    left.set(xlim=(-0.03, 1.1), ylim=(0, 5.4))
    weights = np.linspace(-0.1, 1.2, 60)
    right.plot(weights, [guess(weight).loss for weight in weights], color=ACCENT)
    steps = np.array([(each.weight, each.loss) for each in path])
    right.plot(*steps.T, "o-", color=INK, ms=4, linewidth=0.8)
    for words, at, shift in (
        ("start", 0, (6, 4)),
        ("one step", 1, (5, 6)),
        ("bottom", -1, (-16, -14)),
    ):
        right.annotate(words, tuple(steps[at]), shift, "data", "offset points")
    right.set(title="The mean of all four", xlabel="Weight w", ylim=(0.56, 0.76))
    right.locator_params(nbins=5)


def by_penalty(figure: Figure, penalties: Sequence[Penalty]) -> None:
    (axes,) = theme.panels(figure, 2.9)
    at = range(len(penalties))
    handles = axes.plot(at, [each.training for each in penalties], "s--", color=CONTRAST, ms=4)
    handles += axes.plot(at, [each.held_out for each in penalties], "o-", color=ACCENT, ms=5)
    axes.set_xticks(at, [f"{each.C:,g}" for each in penalties])
    axes.text(0, 0.63, "strong penalty: too timid", color=MUTED)
    axes.text(at[-1], 0.63, "weak penalty: too sure", color=MUTED, ha="right")
    axes.set(xlabel="C", ylabel="Log loss", ylim=(-0.02, 0.7))
    theme.legend(figure, handles, ["on the training tumours", "out of fold"])
