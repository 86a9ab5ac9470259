"""From probabilities to answers."""

from random import Random

from vaultgen.course.exercise import Problem, exercise
from vaultgen.notes.worked import n

_TREES = "oak", "ash", "elm"


@exercise("by hand", b="share right", c="share answered; share right")
def unsure_answers(dice: Random) -> Problem | None:
    shapes = [(8, 1, 1), (7, 2, 1), (5, 3, 2), (5, 4, 1), (4, 3, 3)]
    tenths = [dice.sample(shape, 3) for shape in dice.choices(shapes, k=6)]
    answers = [row.index(max(row)) for row in tenths]
    truth = [dice.choices(range(3), row)[0] for row in tenths]
    right = [answer == label for answer, label in zip(answers, truth, strict=True)]
    sure = [at for at, row in enumerate(tenths) if max(row) >= 6]
    kept = sum(right[at] for at in sure)
    if not 2 <= len(sure) <= 4 or kept / len(sure) <= sum(right) / 6 or sum(right) < 3:
        return None
    chances = [[row[tree] / 10 for row in tenths] for tree in range(3)]
    return Problem(
        {"oak": chances[0], "ash": chances[1], "truth": [_TREES[each] for each in truth]},
        {"b": n(sum(right)) / 6, "c": (n(len(sure)) / 6, n(kept) / len(sure))},
        {
            "elm": chances[2],
            "answers": [_TREES[each] for each in answers],
            "sure": [at + 1 for at in sure],
        },
    )
