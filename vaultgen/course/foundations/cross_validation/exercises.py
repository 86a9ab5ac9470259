"""Folds by hand, and in code."""

from random import Random
from statistics import fmean

from vaultgen.course.exercise import Problem, distinct, exercise
from vaultgen.notes.worked import n, total


@exercise(
    "by hand",
    a="ill in a fold; trained on",
    b="accuracy",
    c="balanced accuracy",
    d="accuracy; balanced accuracy",
)
def four_folds(dice: Random) -> Problem | None:
    ill, well = dice.choice([(5, 45), (10, 40), (5, 20), (10, 90)])
    found = [dice.randint(ill * 2 // 5, ill - 1) for _ in range(4)]
    cleared = [well - dice.randint(0, 3) for _ in range(4)]
    if len(set(found)) < 2:
        return None
    rows = 4 * (ill + well)
    return Problem(
        {"rows": rows, "patients": 4 * ill, "found": found, "cleared": cleared},
        {
            "a": (n(4 * ill) / 4, n(3) * (ill + well)),
            "b": (n(sum(found)) + sum(cleared)) / rows,
            "c": (n(sum(found)) / (4 * ill) + n(sum(cleared)) / (4 * well)) / 2,
            "d": (n(4 * well) / rows, (n(0) + 1) / 2),
        },
        {"size": ill + well, "all_found": total(found), "all_cleared": total(cleared)},
    )


def _share_right(masses: list[int], labels: list[int], tested: range, hold_out: bool) -> float:
    """Of the nearest sample's answers. Unless held out, a tested sample is its own nearest."""
    known = [at for at in range(len(masses)) if not (hold_out and at in tested)]
    return fmean(
        labels[at] == labels[min(known, key=lambda other: abs(masses[other] - masses[at]))]
        for at in tested
    )


@exercise("to code", a="accuracy", b="first fold; second fold; third fold", c="accuracy")
def folds_from_scratch(dice: Random) -> Problem | None:
    masses = dice.sample(range(100, 300), 15)
    labels = [int(dice.gauss(mass, 45) > 200) for mass in masses]
    folds = [range(start, start + 5) for start in (0, 5, 10)]
    for fold in folds:
        others = [mass for at, mass in enumerate(masses) if at not in fold]
        if not all(distinct(*sorted(abs(o - masses[at]) for o in others)[:2]) for at in fold):
            return None
    scores = [_share_right(masses, labels, fold, True) for fold in folds]
    if not (6 <= sum(labels) <= 9 and 0.55 < fmean(scores) < 0.9):
        return None
    return Problem(
        {"masses": masses, "labels": labels},
        {"a": _share_right(masses, labels, range(15), False), "b": (*scores,), "c": fmean(scores)},
    )
