"""A precision-recall curve from scratch."""

from itertools import accumulate
from random import Random

from vaultgen.course.exercise import Problem, exercise


@exercise("to code", b="average precision", c="threshold; recall")
def curve_from_scratch(dice: Random) -> Problem | None:
    scores = dice.sample(range(10, 100), 18)
    labels = [int(dice.gauss(score, 25) > 58) for score in scores]
    ranked = [label for _, label in sorted(zip(scores, labels, strict=True), reverse=True)]
    hits, wanted = list(accumulate(ranked)), dice.choice([0.72, 0.78, 0.82])
    precisions = [hit / called for called, hit in enumerate(hits, 1)]
    enough = [at for at, precision in enumerate(precisions) if precision >= wanted]
    if not (
        6 <= hits[-1] <= 10 and enough and ranked[enough[-1]] and 3 <= hits[enough[-1]] < hits[-1]
    ):
        return None
    average = sum(p for p, label in zip(precisions, ranked, strict=True) if label) / hits[-1]
    threshold = sorted(scores, reverse=True)[enough[-1]]
    return Problem(
        {"scores": scores, "labels": labels, "wanted": wanted},
        {"b": average, "c": (threshold, hits[enough[-1]] / hits[-1])},
    )
