"""Where the harmonic mean lies."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import n


@exercise("to prove", c="F1; plain mean", d="lowest recall")
def harmonic_mean(dice: Random) -> Problem:
    precision, recall = dice.randint(14, 19) / 20, dice.randint(4, 8) / 20
    wanted = dice.choice([0.6, 0.7, 0.75, 0.8])
    return Problem(
        {"precision": precision, "recall": recall, "wanted": wanted},
        {
            "c": (n(2) * precision * recall / (n(precision) + recall), (n(precision) + recall) / 2),
            "d": n(wanted) / (n(2) - wanted),
        },
    )
