"""One test, and then a second."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import n


@exercise(
    "by hand",
    a="ill and positive; well and positive",
    b="probability",
    c="ill people",
    d="probability",
)
def tested_twice(dice: Random) -> Problem:
    prior, found = dice.choice([1, 2, 4]), dice.choice([80, 90, 95])
    false = dice.choice([5, 8, 10])
    ill, well = 100 * prior, 100 * (100 - prior)
    hits, alarms = prior * found, (100 - prior) * false
    again = n(hits) * (found / 100)
    return Problem(
        {"prior": prior, "found": found, "wrong": false},
        {
            "a": (n(ill) * (found / 100), n(well) * (false / 100)),
            "b": n(hits) / (n(hits) + alarms),
            "c": n(1000) * (ill - hits) / (n(ill - hits) + (well - alarms)),
            "d": again / (again + n(alarms) * (false / 100)),
        },
        {"ill": ill, "well": well, "missed": n(ill) - hits, "cleared": n(well) - alarms},
    )
