"""Filling and encoding, from the training rows alone."""

from random import Random
from statistics import median

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import n, total


@exercise(
    "by hand",
    a="median; mean",
    b="area; gap; gas; oil; wood",
    c="area; gap; gas; oil; wood",
    d="median",
)
def flats_to_numbers(dice: Random) -> Problem | None:
    known = [*dice.sample(range(30, 90, 2), 3), dice.choice([200, 240, 300])]
    areas = dice.sample([*known, "(gap)"], 5)
    heating = dice.choices(["gas", "oil", "wood"], k=5)
    held, kind = dice.randrange(100, 150, 2), dice.choice(heating)
    if len(set(heating)) < 3:
        return None
    low, high = sorted(known)[1:3]
    hot = [int(kind == each) for each in ("gas", "oil", "wood")]
    return Problem(
        {"areas": areas, "heating": heating, "held": held, "kind": kind},
        {
            "a": ((n(low) + high) / 2, total(known) / 4),
            "b": ((low + high) // 2, 1, *hot),
            "c": (held, 0, 0, 0, 0),
            "d": median([*known, held]),
        },
        {"ordered": sorted(known), "leaky": sorted([*known, held])},
    )
