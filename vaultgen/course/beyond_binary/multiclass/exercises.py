"""Averages over classes."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.note import public_plot
from vaultgen.notes.worked import n, total
from vaultgen.plots.graph_paper import number_grid
from vaultgen.plots.theme import Figure, panels


def _matrix(figure: Figure, matrix: list[list[int]]) -> None:
    (axes,) = panels(figure, 2.9)
    number_grid(axes, matrix, max(map(max, matrix)))
    axes.set_xticks(range(3), ["Car", "Van", "Bus"])
    axes.set_yticks(range(3), ["Car", "Van", "Bus"])
    axes.set(xlabel="Answer", ylabel="True class")


@exercise(
    "from a figure",
    a="precision; recall",
    b="F1 of car; F1 of van; F1 of bus",
    c="macro average; weighted average",
)
def two_averages(dice: Random) -> Problem | None:
    sizes = dice.choice([[60, 30, 10], [70, 20, 10]])
    matrix = []
    for at, size in enumerate(sizes):
        slips = [dice.randint(1, 4), dice.randint(1, 4)]
        matrix.append([*slips[:at], size - sum(slips), *slips[at:]])
    called = [sum(column) for column in zip(*matrix, strict=True)]
    scores = tuple(n(2) * matrix[c][c] / (n(sizes[c]) + called[c]) for c in range(3))
    values = [score.value for score in scores]
    if not values[0] > values[1] > values[2] + 0.1:
        return None
    return Problem(
        {},
        {
            "a": (n(matrix[2][2]) / called[2], n(matrix[2][2]) / sizes[2]),
            "b": scores,
            "c": (
                total(values) / 3,
                total(n(size) * value for size, value in zip(sizes, values, strict=True)) / 100,
            ),
        },
        {"sizes": sizes, "called": called},
        public_plot(_matrix, matrix),
    )


@exercise("to prove", c="micro F1", d="mean accuracy")
def pooled_counts(dice: Random) -> Problem:
    rows, wrong, classes = dice.choice([200, 250, 500]), dice.randint(11, 49), dice.randint(4, 10)
    return Problem(
        {"rows": rows, "wrong": wrong, "classes": classes},
        {"c": (n(rows) - wrong) / rows, "d": n(1) - n(2) * wrong / (n(classes) * rows)},
    )
