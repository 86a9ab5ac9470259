"""What the folds show of one model. Simulations hold each verdict to its error rate.

`headroom` is always the distance from guessing to a perfect score.
"""

from collections.abc import Sequence
from typing import NamedTuple

from vaultgen.evaluation.uncertainty.intervals import Difference, Estimate
from vaultgen.evaluation.uncertainty.verdicts import (
    NEGLIGIBLE,
    NO,
    YES,
    Verdict,
    better,
    cannot_tell,
)

KEPT = 0.5  # A model that keeps less of its lead over guessing on new rows has mostly memorised.
LATEST_SHARE = 0.4  # Of two doublings' gain. A curve that gets less from the second may be ending.
SMALL_GAP = 0.1  # Of the headroom, between the scores on training rows and on new rows.


class Rival(NamedTuple):
    """Another model, on the same folds."""

    lead: Difference  # Its score on new rows, against this model's.
    closer_fit: Difference  # This model's score on its training rows, against the rival's on its.
    beyond: Difference  # Its score on new rows, against this model's on its training rows.
    lasts: bool = True  # Whether a lead on a sample is still there with more rows.

    @property
    def looser(self) -> bool:
        """It fits its training rows less closely, and yet does better on new rows."""
        return bool(self.lasts and better(self.lead) and better(self.closer_fit))

    @property
    def out_of_reach(self) -> bool:
        return bool(self.lasts and better(self.lead) and better(self.beyond))


def overfits(gap: Difference, memorises: bool, rivals: Sequence[Rival], headroom: float) -> Verdict:
    """Does its close fit to the training rows cost it on new ones? A gap alone does not show that.

    `gap` sets its training score against its held-out score. A model `memorises` if it is not
    shown to beat guessing on new rows, and clearly keeps less than KEPT of its lead there.
    """
    if any(rival.out_of_reach for rival in rivals) or _at_most(gap, SMALL_GAP * headroom):
        return NO
    if not better(gap):
        return cannot_tell(gap.doubt or "its training and held-out scores are not clearly apart")
    if memorises or any(rival.looser for rival in rivals):
        return YES
    return cannot_tell("no model that fits its training rows less closely does clearly better")


def underfits(seen: Estimate, rivals: Sequence[Rival], headroom: float) -> Verdict:
    """Does it fall short, even on its own training rows, of what another model gets on new ones?"""
    if doubt := seen.noise.doubt:
        return cannot_tell(doubt)
    if any(rival.out_of_reach for rival in rivals):
        return YES
    if 1 - seen.interval[0] <= NEGLIGIBLE * headroom:
        return NO
    if not rivals:
        return cannot_tell("there is no other model to show what can be reached")
    if all(better(rival.beyond).answer == "no" for rival in rivals):
        return NO
    return cannot_tell("no other model's held-out score is clearly above its training score")


def more_data_help(gains: Sequence[Difference], dips: bool, headroom: float) -> Verdict:
    """Is the curve still rising? `gains` set its last point against each earlier one, in order."""
    if not gains:
        return cannot_tell("there are too few rows for a curve")
    # One step is often lost in noise. Two will do, if the second carries its share of their gain.
    *earlier, latest = gains
    steady = bool(earlier) and latest.gap >= LATEST_SHARE * earlier[-1].gap
    if all(map(better, earlier)) and (steady or better(latest)):
        return YES
    if dips:
        return cannot_tell("its curve falls on the way")
    # A flat last step alone may be a pause, so the step before it must be nearly flat as well.
    last = gains[:-3:-1]
    if all(_at_most(g, steps * NEGLIGIBLE * headroom) for steps, g in enumerate(last, 1)):
        return NO
    if better(latest):
        return cannot_tell("only the last step gains clearly, and the longer rise is within noise")
    return cannot_tell(latest.doubt or "the latest gain is within noise")


def matters(fall: Difference, headroom: float) -> Verdict:
    """Does the model score worse when this column is shuffled?"""
    if better(fall):
        return YES
    if _at_most(fall, NEGLIGIBLE * headroom):
        return NO
    return cannot_tell(fall.doubt or "the fall is within noise")


def _at_most(effect: Difference, limit: float) -> bool:
    """To find no effect does not show that there is none: the data must rule one out."""
    return not effect.doubt and max(effect.gap + effect.margin, effect.resolution) <= limit
