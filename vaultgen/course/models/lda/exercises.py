"""Fisher's ratio on three axes."""

from itertools import combinations, product
from random import Random
from statistics import fmean

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import Term, n, total

# Threes whose mean is whole.
_PLACES = [list(three) for three in combinations(range(1, 9), 3) if sum(three) % 3 == 0]
_NUDGES = [three for three in product(range(3), repeat=3) if sum(three) % 3 == 0]


def _scatter(values: list[int]) -> float:
    return sum((value - fmean(values)) ** 2 for value in values)


def _ratio(first: list[int], second: list[int]) -> Term:
    return (n(fmean(first)) - fmean(second)) ** 2 / (n(_scatter(first)) + _scatter(second))


@exercise("by hand", a="along x₁; along x₂", b="along u", c="cut")
def best_of_three_axes(dice: Random) -> Problem | None:
    classes = []
    for offset in (0, dice.randint(3, 5)):
        across = dice.choice(_PLACES)
        up = [x + offset + nudge for x, nudge in zip(across, dice.choice(_NUDGES), strict=True)]
        classes.append([across, up, [y - x for x, y in zip(across, up, strict=True)]])
    axes = list(zip(*classes, strict=True))
    if not all(_scatter(a) + _scatter(b) and sum(a) != sum(b) for a, b in axes):
        return None
    ratios = [_ratio(*axis) for axis in axes]
    if ratios[2].value < 2 * max(ratios[0].value, ratios[1].value):
        return None
    middle = (n(fmean(axes[2][0])) + fmean(axes[2][1])) / 2
    return Problem(
        {"across": axes[0][0] + axes[0][1], "up": axes[1][0] + axes[1][1]},
        {"a": (ratios[0], ratios[1]), "b": ratios[2], "c": middle},
        {
            "means": [[fmean(each) for each in axis] for axis in axes],
            "scatters": [
                [total(n(v - fmean(each)) ** 2 for v in each) for each in axis] for axis in axes
            ],
            "shadows": axes[2],
        },
    )
