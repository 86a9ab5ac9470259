"""What a comparison of scores shows. Simulations hold each verdict to its error rate."""

from typing import Literal, NamedTuple

from vaultgen.evaluation.uncertainty.intervals import Difference

NEGLIGIBLE = 0.02  # Of the way from the dummy's score to a perfect one.


class Verdict(NamedTuple):
    """The answer to a question about results. It is true only for "yes"."""

    answer: Literal["yes", "no", "cannot tell"]
    because: str = ""  # Completes "cannot tell, because".

    def __bool__(self) -> bool:
        return self.answer == "yes"


YES, NO = Verdict("yes"), Verdict("no")


def cannot_tell(because: str) -> Verdict:
    return Verdict("cannot tell", because)


def better(difference: Difference) -> Verdict:
    """Is the first better? "No" means that the second is."""
    if difference.verdict == "tie":
        return cannot_tell(difference.doubt or "the gap is within noise")
    return YES if difference.lead > 0 else NO


def tied(difference: Difference, headroom: float) -> Verdict:
    """Are they equally good? To find no gap does not show that: the data must rule one out.

    `headroom` is the distance from the dummy's score to a perfect one.
    """
    if difference.verdict != "tie":
        return NO
    if _negligible(difference.size, difference, headroom):
        return YES
    return cannot_tell(difference.doubt or "noise could hide a gap that matters")


def beats_dummy(against_dummy: Difference, against_chance: Difference) -> Verdict:
    """Does it beat the dummy? It must beat chance too, as guessing can beat a constant answer."""
    call = better(against_dummy)
    if call and not better(against_chance):
        return cannot_tell("it is not shown to tell the classes apart better than blind guessing")
    return call


def matters(fall: Difference, headroom: float) -> Verdict:
    """Does the model score worse when a column is shuffled?"""
    if better(fall):
        return YES
    if _negligible(fall.gap, fall, headroom):
        return NO
    return cannot_tell(fall.doubt or "the fall is within noise")


def _negligible(gap: float, difference: Difference, headroom: float) -> bool:
    widest = max(gap + difference.margin, difference.resolution)
    return widest <= NEGLIGIBLE * headroom and not difference.doubt
