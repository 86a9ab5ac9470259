"""One prediction by hand, and a fit in code."""

import math
from random import Random
from statistics import fmean

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import exp, ln, n


@exercise("by hand", a="score; probability", b="factor", c="hours", d="log loss")
def passing_odds(dice: Random) -> Problem | None:
    bias, weights = (
        -dice.randint(2, 4),
        [dice.choice([0.4, 0.5, 0.8]), -dice.choice([0.2, 0.3, 0.6])],
    )
    hours, missed, wanted = dice.randint(4, 12), dice.randint(1, 4), dice.choice([0.8, 0.9])
    score = n(bias) + n(weights[0]) * hours - n(-weights[1]) * missed
    if not 0.3 < abs(score.value) < 1.3:
        return None
    z, more = round(score.value, 1), dice.randint(2, 3)
    chance = n(1) / (n(1) + exp(-z))
    needed = ln(n(wanted) / (1 - wanted))
    return Problem(
        {
            "bias": bias,
            "gain": weights[0],
            "loss": -weights[1],
            "hours": hours,
            "missed": missed,
            "more": more,
            "wanted": wanted,
        },
        {
            "a": (score, chance),
            "b": exp(n(weights[0]) * more),
            "c": (needed + -bias + n(-weights[1]) * missed) / weights[0],
            "d": -ln(n(1) - chance.value),
        },
    )


def _descend(x: list[int], y: list[int], rate: float, steps: int) -> tuple[float, float, float]:
    """The weight, the intercept and the log loss after so many steps from zero."""
    w = b = 0.0
    for _ in range(steps):
        errors = [1 / (1 + math.exp(-b - w * u)) - v for u, v in zip(x, y, strict=True)]
        w -= rate * fmean(error * u for error, u in zip(errors, x, strict=True))
        b -= rate * fmean(errors)
    losses = (math.log1p(math.exp((1 - 2 * v) * (b + w * u))) for u, v in zip(x, y, strict=True))
    return w, b, fmean(losses)


@exercise("to code", a="log loss", b="w; b", c="w; b; log loss")
def gradient_descent(dice: Random) -> Problem | None:
    x = sorted(dice.choices(range(-4, 5), k=14))
    y = [int(dice.gauss(each, 2.5) > 0.5) for each in x]
    ones, zeros = ([u for u, v in zip(x, y, strict=True) if v == label] for label in (1, 0))
    # Classes that overlap have a finite best fit.
    if not 5 <= len(ones) <= 9 or max(zeros) - min(ones) < 3 or fmean(ones) - fmean(zeros) < 2:
        return None
    rate, steps = 0.5, 300
    return Problem(
        {"x": x, "y": y, "rate": rate, "steps": steps},
        {"a": math.log(2), "b": _descend(x, y, rate, 1)[:2], "c": _descend(x, y, rate, steps)},
    )
