"""Two detectors, and two users who choose differently."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import n


@exercise(
    "by hand",
    a="precision of A; precision of B",
    b="recall of A; recall of B",
    c="cost of A; cost of B",
    d="cost of a miss",
)
def two_inspectors(dice: Random) -> Problem | None:
    cracked, price = dice.choice([20, 40, 50]), dice.choice([5, 10, 20])
    found = [dice.randint(cracked // 2, cracked * 7 // 10), cracked - dice.randint(1, 3)]
    alarms = [dice.randint(1, 4), dice.randint(15, 40)]
    missed = [cracked - each for each in found]
    pairs = list(zip(found, alarms, missed, strict=True))
    level = (n(alarms[1]) - alarms[0]) / (n(missed[0]) - missed[1])
    if not 1.2 < level.value < price - 1:
        return None
    return Problem(
        {"cracked": cracked, "price": price, "found": found, "flags": [t + f for t, f, _ in pairs]},
        {
            "a": tuple(n(tp) / (tp + fp) for tp, fp, _ in pairs),
            "b": tuple(n(tp) / cracked for tp in found),
            "c": tuple(n(price) * fn + fp for _, fp, fn in pairs),
            "d": level,
        },
        {"alarms": alarms, "missed": missed},
    )
