"""A split by Gini impurity, and a vote."""

from random import Random

from vaultgen.course.exercise import Problem, distinct, exercise
from vaultgen.notes.worked import Term, n, total


def _gini(poisonous: int, edible: int) -> Term:
    both = poisonous + edible
    return n(1) - (n(poisonous) / both) ** 2 - (n(edible) / both) ** 2


@exercise("by hand", a="Gini impurity", b="ring; spots", c="probability")
def better_question(dice: Random) -> Problem | None:
    bad = dice.randint(7, 12)
    good, sizes = 20 - bad, dice.choices([5, 8, 10], k=2)
    yes = [(each := dice.randint(1, size - 1), size - each) for size in sizes]
    sides = [[(p, e), (bad - p, good - e)] for p, e in yes]
    if min(count for split in sides for side in split for count in side) < 1:
        return None
    after = [total(n(sum(side)) / 20 * _gini(*side).value for side in split) for split in sides]
    trees = [dice.choice([0.3, 0.4]), 0.4, dice.choice([0.8, 0.9, 1])]
    if not distinct(*(each.value for each in after), by=0.05) or not distinct(sum(trees), 1.5):
        return None
    return Problem(
        {"bad": bad, "good": good, "yes": yes, "trees": trees},
        {"a": _gini(bad, good), "b": (*after,), "c": total(trees) / 3},
        {
            "sides": [[_gini(*side) for side in split] for split in sides],
            "chosen": "a ring" if after[0].value < after[1].value else "spots",
        },
    )
