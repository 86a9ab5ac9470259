"""Three distances that disagree, and how far they can."""

from random import Random

from vaultgen.course.exercise import Problem, distinct, exercise
from vaultgen.notes.note import public_plot
from vaultgen.notes.worked import largest, n, sqrt
from vaultgen.plots.graph_paper import GridPoint, graph_paper, label_spot
from vaultgen.plots.theme import Figure


def _map(figure: Figure, home: GridPoint, spots: list[GridPoint]) -> None:
    axes = graph_paper(figure, {"Stored samples": spots}, 14)
    for name, spot in zip("ABC", spots, strict=True):
        label_spot(axes, spot, name)
    label_spot(axes, home, "Q", star=True)


@exercise("from a figure", a="to A; to B; to C", b="to A; to B; to C", c="to A; to B; to C")
def three_nearest(dice: Random) -> Problem | None:
    home = dice.randint(6, 8), dice.randint(6, 8)
    moves = [(dice.randint(-6, 6), dice.randint(-6, 6)) for _ in range(3)]
    gaps = [(abs(x), abs(y)) for x, y in moves]
    distances = [
        tuple(n(x) + y for x, y in gaps),
        tuple(sqrt(n(x) ** 2 + n(y) ** 2) for x, y in gaps),
        tuple(largest(x, y) for x, y in gaps),
    ]
    values = [[each.value for each in three] for three in distances]
    winners = ["ABC"[three.index(min(three))] for three in values]
    if winners[0] == winners[2] or not all(distinct(*sorted(three)[:2]) for three in values):
        return None
    spots = [(home[0] + x, home[1] + y) for x, y in moves]
    return Problem(
        {},
        dict(zip("abc", distances, strict=True)),
        {"winners": winners, "across": [x for x, _ in gaps], "up": [y for _, y in gaps]},
        public_plot(_map, home, spots),
    )


@exercise("to prove", d="Chebyshev; Euclidean; Manhattan")
def distances_in_order(dice: Random) -> Problem:
    features, gap = dice.choice([9, 16, 25, 49, 64, 100]), dice.randint(2, 7)
    return Problem(
        {"features": features, "gap": gap},
        {"d": (gap, sqrt(n(features) * n(gap) ** 2), n(features) * gap)},
    )
