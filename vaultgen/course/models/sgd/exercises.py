"""Two steps of the hinge loss."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import Term, largest, n


@exercise("by hand", a="score; hinge loss", b="w₁; w₂; b", c="hinge loss", d="score; hinge loss")
def two_updates(dice: Random) -> Problem | None:
    w, b = [dice.choice([-2, -1, 1, 2]) for _ in range(2)], dice.choice([-1, 1])
    first, second = ([dice.choice([-3, -2, -1, 1, 2, 3]) for _ in range(2)] for _ in range(2))
    label, rate = dice.choice([-1, 1]), dice.choice([0.1, 0.2])

    def score(weights: list[float], bias: float, x: list[int]) -> Term:
        return n(weights[0]) * x[0] + n(weights[1]) * x[1] + bias

    before = score([*w], b, first)
    stepped = (
        *(n(old) + n(rate) * label * x for old, x in zip(w, first, strict=True)),
        n(b) + n(rate) * label,
    )
    *new, bias = (round(each.value, 1) for each in stepped)
    after, other = score(new, bias, first), score(new, bias, second)
    if not -3 <= label * before.value < 0 or -label * other.value < 1.15:
        return None
    return Problem(
        {
            "w": w,
            "bias": b,
            "first": first,
            "second": second,
            "labels": [label, -label],
            "rate": rate,
        },
        {
            "a": (before, largest(0, n(1) - n(label) * before.value)),
            "b": stepped,
            "c": largest(0, n(1) - n(label) * round(after.value, 1)),
            "d": (other, largest(0, n(1) - n(-label) * round(other.value, 1))),
        },
        {"after": after},
    )
