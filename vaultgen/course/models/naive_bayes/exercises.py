"""One witness, counted three times."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import PI, exp, n, sqrt


@exercise("by hand", a="density for cats; density for dogs", b="posterior", c="posterior")
def echoing_witness(dice: Random) -> Problem | None:
    cat, spreads = dice.randint(3, 5), [1, dice.choice([2, 3])]
    dog, mass = cat + dice.randint(3, 6), cat + dice.randint(1, 2)
    prior = dice.choice([0.3, 0.4, 0.6, 0.7])
    densities = tuple(
        n(1) / (n(s) * sqrt(n(2) * PI)) * exp(-((n(mass) - m) ** 2 / (n(2) * n(s) ** 2)))
        for m, s in zip([cat, dog], spreads, strict=True)
    )
    ratio = densities[0].value / densities[1].value
    if not 1.5 < max(ratio, 1 / ratio) < 4:
        return None
    first, second = (n(each.value) for each in densities)
    return Problem(
        {"means": [cat, dog], "spreads": spreads, "priors": [prior, 1 - prior], "mass": mass},
        {
            "a": densities,
            "b": n(prior) * first / (n(prior) * first + n(1 - prior) * second),
            "c": n(prior) * first**3 / (n(prior) * first**3 + n(1 - prior) * second**3),
        },
        {"favoured": "cat" if ratio > 1 else "dog"},
    )
