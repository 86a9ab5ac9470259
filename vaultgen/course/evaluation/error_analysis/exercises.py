"""The commonest mistake is not the likeliest."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import n


@exercise("by hand", a="times", b="rate", c="new accuracy")
def counts_and_rates(dice: Random) -> Problem | None:
    sizes = [200, dice.choice([80, 100]), dice.choice([20, 25])]
    slips = [dice.sample(range(2, top), 2) for top in (20, 10, 9)]
    matrix = [
        [*two[:at], size - sum(two), *two[at:]]
        for at, (size, two) in enumerate(zip(sizes, slips, strict=True))
    ]
    cells = [(row, column) for row in range(3) for column in range(3) if row != column]
    counts = sorted((matrix[r][c], r, c) for r, c in cells)
    rates = sorted((matrix[r][c] / sizes[r], r, c) for r, c in cells)
    if counts[-1][1] or rates[-1][1] != 2 or counts[-1][0] == counts[-2][0]:
        return None
    worst = rates[-1][2]
    mistakes = sum(map(sum, slips))
    return Problem(
        {"matrix": matrix},
        {
            "a": counts[-1][0],
            "b": n(matrix[2][worst]) / sizes[2],
            "c": (n(sum(sizes)) - mistakes + sum(slips[2])) / sum(sizes),
        },
        {
            "sizes": sizes,
            "commonest": counts[-1][2],
            "worst": worst,
            "shares": [
                [cell / size for cell in row] for row, size in zip(matrix, sizes, strict=True)
            ],
            "now": (n(sum(sizes)) - mistakes) / sum(sizes),
        },
    )
