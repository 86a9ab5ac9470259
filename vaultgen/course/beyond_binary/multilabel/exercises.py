"""Three ways to score tags."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import n, total

_TAGS = "cat", "dog", "sofa"


def _named(rows: list[list[bool]]) -> list[str]:
    return [", ".join(t for t, on in zip(_TAGS, row, strict=True) if on) or "none" for row in rows]


@exercise(
    "by hand",
    a="Hamming loss",
    b="subset accuracy",
    c="F1 of cat; F1 of dog; F1 of sofa; macro average",
)
def tagged_photos(dice: Random) -> Problem | None:
    truth = [[dice.random() < 0.55 for _ in _TAGS] for _ in range(5)]
    answers = [[on != (dice.random() < 0.25) for on in row] for row in truth]
    pairs = [list(zip(*rows, strict=True)) for rows in zip(truth, answers, strict=True)]
    slips = [sum(a != b for a, b in photo) for photo in pairs]
    by_tag = list(zip(*pairs, strict=True))
    tp, fp, fn = (
        [tag.count(cell) for tag in by_tag] for cell in ((True, True), (False, True), (True, False))
    )
    if not (all(tp) and 1 <= slips.count(0) <= 3 and max(slips) == 2):
        return None
    scores = tuple(n(2) * t / (n(2) * t + p + m) for t, p, m in zip(tp, fp, fn, strict=True))
    return Problem(
        {"truth": _named(truth), "answers": _named(answers)},
        {
            "a": total(slips) / (n(5) * 3),
            "b": n(slips.count(0)) / 5,
            "c": (*scores, total(score.value for score in scores) / 3),
        },
        {"slips": slips, "tp": tp, "fp": fp, "fn": fn},
    )
