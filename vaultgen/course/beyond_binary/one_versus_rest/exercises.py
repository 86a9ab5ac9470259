"""When no detector says yes, or two do."""

from itertools import product
from random import Random

from vaultgen.course.exercise import Problem, distinct, exercise
from vaultgen.notes.worked import n


@exercise(
    "by hand",
    a="score of A; score of B; score of C",
    b="score of A; score of B; score of C",
    c="factor",
)
def three_detectors(dice: Random) -> Problem | None:
    weights = [[dice.randint(1, 3), -1], [-1, dice.randint(1, 3)], [-1, -dice.randint(1, 2)]]
    biases = [-dice.randint(2, 6), -dice.randint(2, 6), dice.randint(1, 3)]
    detectors = list(zip(weights, biases, strict=True))
    by_yeses: dict[int, list[tuple[int, ...]]] = {2: [], 0: []}
    for x in product(range(1, 7), repeat=2):
        three = [w[0] * x[0] + w[1] * x[1] + b for w, b in detectors]
        if distinct(0, *three):
            by_yeses.get(sum(value > 0 for value in three), []).append(x)
    if not all(by_yeses.values()):
        return None
    samples = [dice.choice(spots) for spots in by_yeses.values()]
    scores = [tuple(n(w[0]) * x[0] + n(w[1]) * x[1] + b for w, b in detectors) for x in samples]
    values = [[score.value for score in three] for three in scores]
    best, second = sorted(values[0], reverse=True)[:2]
    names = ["ABC"[three.index(max(three))] for three in values]
    return Problem(
        {"weights": weights, "biases": biases, "samples": samples},
        {"a": scores[0], "b": scores[1], "c": n(best) / second},
        {"winners": names, "second": "ABC"[values[0].index(second)]},
    )
