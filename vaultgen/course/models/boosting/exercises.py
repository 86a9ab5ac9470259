"""One round of boosting."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import exp, ln, n


@exercise(
    "by hand",
    a="probability; score",
    b="late train; punctual train",
    c="dry days; wet days",
    d="dry day; wet day",
)
def one_round(dice: Random) -> Problem | None:
    left, right, rate = dice.randint(0, 2), dice.randint(3, 5), dice.choice([0.2, 0.5, 0.8])
    if not 1 <= right - left <= 4 or left + right == 5:
        return None
    p = (left + right) / 10
    start = ln(n(p) / (1 - p))
    leaves = tuple(
        (n(late) * (1 - p) - n(5 - late) * p) / (n(5) * p * (1 - p)) for late in (left, right)
    )
    scores = [n(start.value) + n(rate) * leaf.value for leaf in leaves]
    return Problem(
        {"left": left, "right": right, "rate": rate},
        {
            "a": (n(left + right) / 10, start),
            "b": (n(1) - p, n(0) - p),
            "c": leaves,
            "d": tuple(n(1) / (n(1) + exp(-score.value)) for score in scores),
        },
        {"scores": scores},
    )
