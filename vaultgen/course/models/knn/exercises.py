"""A vote that changes with k."""

from random import Random

from vaultgen.course.exercise import Problem, distinct, exercise
from vaultgen.notes.note import public_plot
from vaultgen.notes.worked import n, sqrt, total
from vaultgen.plots.graph_paper import GridPoint, graph_paper, label_spot
from vaultgen.plots.theme import Figure


def _orchard(
    figure: Figure, apples: list[GridPoint], pears: list[GridPoint], query: GridPoint
) -> None:
    label_spot(graph_paper(figure, {"Apple": apples, "Pear": pears}, 10), query, "Q", star=True)


@exercise(
    "from a figure",
    a="nearest; second; third; fourth; fifth",
    b="with 1 neighbour; with 3 neighbours; with 5 neighbours",
    c="probability",
)
def changing_vote(dice: Random) -> Problem | None:
    query = dice.randint(4, 6), dice.randint(4, 6)
    spots = dice.sample([(x, y) for x in range(11) for y in range(11) if (x, y) != query], 10)
    ranked = sorted(
        ((x - query[0]) ** 2 + (y - query[1]) ** 2, at < 5, (x, y))
        for at, (x, y) in enumerate(spots)
    )
    squares, is_apple = [each[0] for each in ranked[:6]], [each[1] for each in ranked[:5]]
    wins = [2 * sum(is_apple[:k]) > k for k in (1, 3, 5)]
    weights = [n(1) / sqrt(square) for square in squares[:3]]
    if not distinct(*squares) or wins[0] == wins[1]:
        return None
    share = total(w for w, apple in zip(weights, is_apple, strict=False) if apple) / total(weights)
    if abs(share.value - 0.5) < 0.02:
        return None
    return Problem(
        {},
        {"a": (*squares[:5],), "b": tuple(n(sum(is_apple[:k])) / k for k in (1, 3, 5)), "c": share},
        {
            "places": [str(each[2]) for each in ranked[:5]],
            "query": query,
            "fruit": ["apple" if each else "pear" for each in is_apple],
            "winners": ["apple" if each else "pear" for each in [*wins, share.value > 0.5]],
        },
        public_plot(_orchard, spots[:5], spots[5:], query),
    )
