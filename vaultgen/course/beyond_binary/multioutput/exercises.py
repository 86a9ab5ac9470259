"""Denoising, pixel by pixel."""

from random import Random
from statistics import mode

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.note import public_plot
from vaultgen.notes.worked import n, total
from vaultgen.plots.graph_paper import number_grid
from vaultgen.plots.theme import Figure, panels


def _images(figure: Figure, neighbours: list[list[int]], original: list[int]) -> None:
    titles = "Neighbour 1", "Neighbour 2", "Neighbour 3", "Original"
    drawn = panels(figure, 1.6, columns=4)
    for axes, title, pixels in zip(drawn, titles, [*neighbours, original], strict=True):
        number_grid(axes, [pixels[:3], pixels[3:]], 3)
        axes.set_title(title)


@exercise(
    "from a figure",
    a="pixel 1; pixel 2; pixel 3; pixel 4; pixel 5; pixel 6",
    b="share right; mean absolute error",
    c="mean absolute error",
)
def voting_pixels(dice: Random) -> Problem | None:
    original = dice.choices(range(4), k=6)
    neighbours = [
        [dice.randrange(4) if dice.random() < 0.45 else grey for grey in original] for _ in range(3)
    ]
    ballots = list(zip(*neighbours, strict=True))
    if any(len(set(ballot)) == 3 for ballot in ballots):
        return None
    voted = [mode(ballot) for ballot in ballots]
    errors, alone = (
        [abs(a - b) for a, b in zip(each, original, strict=True)] for each in (voted, neighbours[0])
    )
    if voted in neighbours or not 0 < sum(errors) < sum(alone) or max(errors) < 2:
        return None
    return Problem(
        {},
        {"a": (*voted,), "b": (n(errors.count(0)) / 6, total(errors) / 6), "c": total(alone) / 6},
        {"ballots": [", ".join(map(str, ballot)) for ballot in ballots], "original": original},
        public_plot(_images, neighbours, original),
    )
