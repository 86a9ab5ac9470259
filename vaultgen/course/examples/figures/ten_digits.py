"""The ten digits of the pencil example."""

from vaultgen.arrays import Array
from vaultgen.course.examples.ten_digits import DIGITS, FIVE, SCORES
from vaultgen.evaluation.metrics.scores import Counts
from vaultgen.plots.images import mosaic
from vaultgen.plots.theme import ACCENT, CONTRAST, INK, MUTED, Axes, Figure, panels


def digit_colour(five: bool) -> str:
    return ACCENT if five else MUTED


def thumbnail(axes: Axes, image: Array, centre: tuple[float, float], side: float) -> None:
    """One digit, at a place in the axes' own units. It may lie outside them."""
    x, y = centre
    extent = x - side / 2, x + side / 2, y - side / 2, y + side / 2
    shades = (243 - 225 * image).astype("uint8")[..., None].repeat(3, axis=2)
    axes.imshow(shades, extent=extent, interpolation="none", clip_on=False, zorder=3)


def cut_line(axes: Axes, row: int, counts: Counts, height: float) -> None:
    """Writes the digits from the lowest score up, and shades those that are called 5."""
    edge = counts.tn + counts.fn - 0.5
    axes.barh(row, len(DIGITS) - 0.5 - edge, height, edge, color=ACCENT, alpha=0.16)
    axes.plot([edge, edge], [row - 0.6 * height, row + 0.6 * height], color=INK, linewidth=1.4)
    for x, (digit, five) in enumerate(zip(DIGITS[::-1], FIVE[::-1], strict=True)):
        style = {"color": digit_colour(five), "weight": "bold" if five else "normal"}
        axes.text(x, row, str(digit), style, ha="center", va="center", size=13)


def in_line(figure: Figure, images: Array, scored: bool) -> None:
    """Draws the digits from the lowest score up, with the threshold at 0.

    Beneath each stands its score or, without `scored`, its outcome.
    """
    (axes,) = panels(figure, 1.75)
    mosaic(axes, images[::-1], len(images), 1)
    cut = sum(score < 0 for score in SCORES) - 0.54
    for at, (digit, five, score) in enumerate(reversed([*zip(DIGITS, FIVE, SCORES, strict=True)])):
        yes = score >= 0
        words = (
            f"{score}".replace("-", "\N{MINUS SIGN}") if scored else "FT"[yes == five] + "NP"[yes]
        )
        colour = INK if scored else ACCENT if yes == five else CONTRAST
        axes.text(at - 0.04, 0.8, words, ha="center", va="center", color=colour, size=11)
        style = {"color": digit_colour(five), "weight": "bold" if five else "normal"}
        axes.text(at - 0.04, -0.72, str(digit), style, ha="center", va="center", size=11)
    axes.axvline(cut, color=INK, linewidth=1.4, linestyle="--")
    axes.text(cut - 0.15, -1.2, "\N{LEFTWARDS ARROW} answer: not 5", ha="right", va="center")
    axes.text(cut + 0.15, -1.2, "answer: 5 \N{RIGHTWARDS ARROW}", va="center")
    axes.set_yticks([-0.72, 0.8], ["Truth", "Score" if scored else "Outcome"], size=9.5)
    axes.set_ylim(1.05, -1.45)
