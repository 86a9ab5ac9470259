"""A confusion matrix, rebuilt from its totals."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import n


@exercise("by hand", a="TP", b="FP; FN; TN", c="filter's accuracy; flagging nothing")
def rebuilt_matrix(dice: Random) -> Problem | None:
    rows = dice.choice([100, 200, 250])
    tp, fp, fn = dice.randint(15, 35), dice.randint(4, 14), dice.randint(4, 14)
    if fp == fn:
        return None
    spam, flagged, wrong = tp + fn, tp + fp, fp + fn
    return Problem(
        {"rows": rows, "spam": spam, "flagged": flagged, "wrong": wrong},
        {
            "a": (n(spam) + flagged - wrong) / 2,
            "b": (n(flagged) - tp, n(spam) - tp, n(rows) - tp - wrong),
            "c": ((n(rows) - wrong) / rows, (n(rows) - spam) / rows),
        },
        {"tp": tp, "fp": fp, "fn": fn, "tn": rows - tp - wrong},
    )
