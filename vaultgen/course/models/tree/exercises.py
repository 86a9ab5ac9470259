"""A question chosen by information gain, and a branch that is pruned."""

from collections.abc import Iterable
from random import Random

from vaultgen.course.exercise import Problem, distinct, exercise
from vaultgen.notes.worked import Term, log2, n, total


def entropy_term(counts: Iterable[int]) -> Term:
    """The entropy of a group, written out. No count may be 0."""
    sizes = list(counts)
    shares = [n(each) / sum(sizes) for each in sizes]
    return -total(share * log2(share) for share in shares)


@exercise("by hand", a="entropy", b="rain; rush hour")
def most_informative(dice: Random) -> Problem | None:
    late = dice.randint(6, 10)
    punctual = 16 - late
    yes = [(dice.randint(1, late - 1), dice.randint(1, punctual - 1)) for _ in range(2)]
    sides = [[(a, b), (late - a, punctual - b)] for a, b in yes]
    before = entropy_term((late, punctual))
    gains = [
        n(before.value) - total(n(sum(s)) / 16 * entropy_term(s).value for s in split)
        for split in sides
    ]
    if not distinct(0, *(gain.value for gain in gains), by=0.03):
        return None
    return Problem(
        {"late": late, "punctual": punctual, "yes": yes},
        {"a": before, "b": (*gains,)},
        {
            "sides": [[entropy_term(side) for side in split] for split in sides],
            "chosen": "rain" if gains[0].value > gains[1].value else "the rush hour",
        },
    )


@exercise("by hand", a="Gini impurity", b="rise", c="probability")
def worth_a_leaf(dice: Random) -> Problem | None:
    rows, sound, faulty = dice.choice([40, 50, 80]), dice.randint(4, 9), dice.randint(1, 3)
    group, price = sound + faulty, dice.choice([0.02, 0.05, 0.08])
    impurity = n(1) - (n(sound) / group) ** 2 - (n(faulty) / group) ** 2
    saved = n(group) / rows * impurity.value
    if not distinct(saved.value, price, by=0.005):
        return None
    return Problem(
        {"rows": rows, "sound": sound, "faulty": faulty, "price": price},
        {"a": impurity, "b": saved, "c": n(faulty) / group},
        {"pruned": price > saved.value},
    )
