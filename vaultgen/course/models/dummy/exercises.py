"""What guessing can score."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import n, total


@exercise("to prove", c="commonest class; guessing; balanced accuracy")
def blind_guessing(dice: Random) -> Problem:
    rare, middle = dice.choice([0.05, 0.1, 0.15]), dice.choice([0.2, 0.25, 0.3, 0.35])
    shares = [round(1 - rare - middle, 2), middle, rare]
    return Problem(
        {"shares": shares}, {"c": (shares[0], total(n(s) ** 2 for s in shares), n(1) / 3)}
    )
