"""A chain's greedy answer, and the likeliest pair."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import n


@exercise("by hand", b="both tags; beach only; sun only; neither", c="probability of sun")
def greedy_chain(dice: Random) -> Problem | None:
    beach = dice.choice([0.55, 0.6, 0.65])
    given = [dice.choice([0.55, 0.6, 0.65]), dice.choice([0.05, 0.1, 0.15])]
    joint = tuple(
        n(first) * second
        for first, sun in zip([beach, 1 - beach], given, strict=True)
        for second in (sun, 1 - sun)
    )
    if joint[3].value < joint[0].value + 0.01:
        return None
    return Problem(
        {"beach": beach, "given": given},
        {"b": joint, "c": n(joint[0].value) + joint[2].value},
    )
