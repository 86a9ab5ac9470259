"""Precision as positives get rarer."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import n


@exercise("to prove", c="at the higher q; at the lower q", d="q")
def rarer_positives(dice: Random) -> Problem:
    tpr, fpr = dice.choice([0.6, 0.7, 0.8, 0.9]), dice.choice([0.04, 0.05, 0.08, 0.1])
    rare = dice.choice([0.01, 0.02, 0.03])
    precisions = tuple(n(s) * tpr / (n(s) * tpr + n(1 - s) * fpr) for s in (0.5, rare))
    return Problem(
        {"tpr": tpr, "fpr": fpr, "rare": rare}, {"c": precisions, "d": n(fpr) / (n(tpr) + fpr)}
    )
