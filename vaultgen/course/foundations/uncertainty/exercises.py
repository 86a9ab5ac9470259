"""An interval, and a paired comparison."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import n, sqrt


@exercise(
    "by hand", a="standard error; lower end; upper end", b="samples", c="only A; only B", d="lead"
)
def lead_or_luck(dice: Random) -> Problem | None:
    rows, accuracy = dice.choice([400, 900, 1600]), dice.choice([0.8, 0.9])
    split, lead = dice.choice([36, 64, 100]), 2 * dice.randint(3, 13)
    only_a, only_b, right = (split + lead) // 2, (split - lead) // 2, round(rows * accuracy)
    luck = n(2) * sqrt(n(only_a) + only_b)
    if abs(lead - luck.value) < 3 or only_b >= rows - right:
        return None
    error, times = sqrt(n(accuracy) * (1 - accuracy) / rows), dice.choice([2, 3, 4])
    return Problem(
        {
            "rows": rows,
            "right": right,
            "rival": right - lead,
            "both": right - only_a,
            "times": times,
        },
        {
            "a": (error, n(accuracy) - n(2) * error.value, n(accuracy) + n(2) * error.value),
            "b": n(times) ** 2 * rows,
            "c": (n(right) - (right - only_a), n(right - lead) - (right - only_a)),
            "d": luck,
        },
        {"accuracy": n(right) / rows, "lead": lead, "real": lead > luck.value},
    )
