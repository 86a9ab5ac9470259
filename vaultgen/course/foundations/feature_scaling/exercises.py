"""Standardising changes who is nearest."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import n, sqrt, total


@exercise(
    "by hand",
    a="to the first; to the second",
    b="mean of bills; deviation of bills; mean of masses; deviation of masses",
    c="bill; mass",
    d="to the first; to the second",
)
def change_of_units(dice: Random) -> Problem | None:
    means = dice.choice([40, 45, 50]), dice.choice([4000, 4500, 5000])
    spreads = dice.choice([2, 4, 5]), dice.choice([400, 500, 800])
    # These four have a mean of 0 and a standard deviation of 1, and so has any order of them.
    signs = [dice.sample([-1, -1, 1, 1], 4) for _ in range(2)]
    new = dice.choice([-1.5, -1, 1, 1.5, 2]), dice.choice([-0.5, -0.25, 0.25, 0.5])
    scaled = list(zip(*signs, strict=True))
    if len(set(scaled)) < 4:
        return None
    bills, masses = (
        [m + s * z for z in zs] for m, s, zs in zip(means, spreads, signs, strict=True)
    )
    bill, mass = (m + s * z for m, s, z in zip(means, spreads, new, strict=True))
    # One shares the new bird's side in bill only, and the other in mass only.
    side = [1 if z > 0 else -1 for z in new]
    by_bill, by_mass = scaled.index((side[0], -side[1])), scaled.index((-side[0], side[1]))
    pair = sorted([by_bill, by_mass])
    return Problem(
        {
            "bills": bills,
            "masses": masses,
            "bill": bill,
            "mass": mass,
            "pair": [at + 1 for at in pair],
        },
        {
            "a": tuple(
                sqrt((n(bill) - bills[at]) ** 2 + (n(mass) - masses[at]) ** 2) for at in pair
            ),
            "b": (total(bills) / 4, spreads[0], total(masses) / 4, spreads[1]),
            "c": ((n(bill) - means[0]) / spreads[0], (n(mass) - means[1]) / spreads[1]),
            "d": tuple(
                sqrt((n(new[0]) - scaled[at][0]) ** 2 + (n(new[1]) - scaled[at][1]) ** 2)
                for at in pair
            ),
        },
        {"before": by_mass + 1, "after": by_bill + 1, "signs": signs},
    )
