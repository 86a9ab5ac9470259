from typing import Literal

from vaultgen.arrays import Ints
from vaultgen.course.models.knn.tied_votes import Ties

from .compute import KS, ErrorsByK


def outvoted(nearest: int, votes: Ints) -> bool:
    return bool(nearest != votes.argmax())


def as_good_as_the_best(sweep: ErrorsByK) -> list[int]:
    scores = sweep.accuracies
    return [k for at, k in enumerate(KS) if scores.between(at, scores.best).verdict == "tie"]


def tied_votes(ties: Ties) -> Literal["none", "rules agree", "rules differ"]:
    if ties.changed:
        return "rules differ"
    return "rules agree" if ties.rows else "none"
