"""What a search costs, and how it flatters."""

import math
from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import n, total


@exercise("by hand", a="fits", b="fits", c="a given candidate; at least one", d="accuracy")
def lucky_winner(dice: Random) -> Problem:
    depths, leaves = dice.randint(3, 5), dice.randint(2, 4)
    inner, outer, samples = dice.choice([3, 4, 5]), dice.choice([3, 5]), dice.randint(6, 10)
    tried, fits = depths * leaves, depths * leaves * inner + 1
    ways = [math.comb(samples, wrong) for wrong in range(2)]
    chance = total(ways) / n(2) ** samples
    return Problem(
        {"depths": depths, "leaves": leaves, "inner": inner, "outer": outer, "samples": samples},
        {
            "a": n(depths) * leaves * inner + 1,
            "b": n(outer) * fits,
            "c": (chance, n(1) - (n(1) - chance.value) ** tried),
            "d": 0.5,
        },
        {"tried": tried},
    )
