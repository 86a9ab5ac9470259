"""A forecaster who is too sure."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import Term, n, total


@exercise(
    "by hand", a="after the low forecast; after the high forecast", b="Brier score", c="Brier score"
)
def rain_forecasts(dice: Random) -> Problem:
    said = [dice.choice([0.1, 0.2]), dice.choice([0.8, 0.9])]
    days = dice.sample([10, 20], 2)
    rained = [days[0] * dice.choice([3, 4]) // 10, days[1] * dice.choice([6, 7]) // 10]
    shares = [wet / seen for wet, seen in zip(rained, days, strict=True)]

    def brier(chances: list[float]) -> Term:
        terms = []
        for p, wet, seen in zip(chances, rained, days, strict=True):
            terms += [n(wet) * n(1 - p) ** 2, n(seen - wet) * n(p) ** 2]
        return total(terms) / sum(days)

    return Problem(
        {"said": said, "days": days, "rained": rained},
        {
            "a": (n(rained[0]) / days[0], n(rained[1]) / days[1]),
            "b": brier(said),
            "c": brier(shares),
        },
    )
