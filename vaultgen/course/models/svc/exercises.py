"""The widest street, found by eye."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.note import public_plot
from vaultgen.notes.worked import largest, n, sqrt
from vaultgen.plots.graph_paper import GridPoint, graph_paper
from vaultgen.plots.theme import INK, Figure

_SIZE = 10


def _points(figure: Figure, negatives: list[GridPoint], positives: list[GridPoint]) -> None:
    graph_paper(figure, {"Negative": negatives, "Positive": positives}, _SIZE)


def _street(
    figure: Figure, negatives: list[GridPoint], positives: list[GridPoint], kerbs: GridPoint
) -> None:
    axes = graph_paper(figure, {"Negative": negatives, "Positive": positives}, _SIZE)
    for level, style in ((kerbs[0], ":"), (sum(kerbs) / 2, "-"), (kerbs[1], ":")):
        axes.axline((0, level), slope=-1, color=INK, linestyle=style, linewidth=1.2)
    held = [spot for spot in negatives + positives if sum(spot) in kerbs]
    x, y = [x for x, _ in held], [y for _, y in held]
    axes.scatter(x, y, s=260, facecolors="none", edgecolors=INK)


@exercise("from a figure", a="c", b="w; b", c="width", d="score; hinge loss")
def widest_street(dice: Random) -> Problem | None:
    low, width = dice.randint(6, 9), dice.choice([4, 5])
    high, x = low + width, dice.randint(2, low - 2)
    # The foot of the lone positive lies between the two negatives, so all three hold the street.
    lone = x + width // 2, high - x - width // 2
    kerb = [(x - 2, low - x + 2), (x + 2, low - x - 2)]
    grid = [(a, b) for a in range(_SIZE + 1) for b in range(_SIZE + 1)]
    negatives = kerb + dice.sample([spot for spot in grid if sum(spot) < low - 1], 3)
    positives = [lone, *dice.sample([spot for spot in grid if sum(spot) > high + 1], 4)]
    new = dice.choice([spot for spot in grid if low < sum(spot) < high])
    if max(lone) > _SIZE or 2 * sum(new) == low + high:
        return None
    weight, bias = n(2) / (n(high) - low), n(1) - n(2 / width) * high
    score = n(weight.value) * (n(new[0]) + new[1]) - -bias.value
    return Problem(
        {"new": new},
        {
            "a": (n(low) + high) / 2,
            "b": (weight, bias),
            "c": n(2) / sqrt(n(weight.value) ** 2 + n(weight.value) ** 2),
            "d": (score, largest(0, n(1) - round(score.value, 2))),
        },
        {"low": low, "high": high, "held": [str(spot) for spot in (*kerb, lone)]},
        public_plot(_points, negatives, positives),
        public_plot(_street, negatives, positives, (low, high)),
    )
