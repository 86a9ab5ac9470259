"""A tournament, and what it costs."""

from itertools import combinations
from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import n


@exercise(
    "by hand",
    a="votes for A; votes for B; votes for C; votes for D; votes for E",
    b="classifiers",
    c="duels; most votes",
)
def tournament(dice: Random) -> Problem | None:
    duels = list(combinations("ABCDE", 2))
    scores = [dice.choice([-1, 1]) * dice.randint(1, 19) / 10 for _ in duels]
    won = [duel[score < 0] for duel, score in zip(duels, scores, strict=True)]
    votes = [won.count(name) for name in "ABCDE"]
    if max(votes) != 3 or votes.count(3) != 1:
        return None
    best, classes = "ABCDE"[votes.index(3)], dice.randint(12, 30)
    return Problem(
        {"duels": ["–".join(duel) for duel in duels], "scores": scores, "classes": classes},
        {"a": (*votes,), "b": n(4) * 3 / 2, "c": (n(classes) * (classes - 1) / 2, classes - 1)},
        {
            "won": won,
            "best": best,
            "beaten_by": next(
                w for w, d in zip(won, duels, strict=True) if best in d and w != best
            ),
        },
    )


@exercise("to prove", c="duels; samples in a duel; ratio of costs")
def cost_of_duels(dice: Random) -> Problem:
    classes, each = dice.choice([4, 5, 6, 8, 10, 20]), dice.choice([100, 200, 300, 500])
    return Problem(
        {"classes": classes, "each": each},
        {
            "c": (
                n(classes) * (classes - 1) / 2,
                n(2) * each,
                n(classes) ** 2 / (n(2) * (classes - 1)),
            )
        },
    )
