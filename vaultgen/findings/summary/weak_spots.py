"""Finds the subgroups on which a model goes wrong clearly more often than on other rows."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Bools, Floats
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.formulas import CONFIDENCE
from vaultgen.evaluation.metrics.metric import Metric, Statistic, mean_of
from vaultgen.evaluation.uncertainty.intervals import contrast_with_baseline, estimates
from vaultgen.evaluation.uncertainty.resampling import FEWEST, SamplingDesign

from .subgroups import Subgroup, subgroups_of

FEWEST_ROWS = 10
MOST_SPOTS = 3
_WORSE = 1.5  # A spot is worth naming if mistakes are so many times as common there.
_RESAMPLED = 12


class WeakSpot(NamedTuple):
    """A subgroup's mistakes, beside those of the other rows."""

    kind: Subgroup
    wrong: int
    rows: int
    wrong_elsewhere: int
    rows_elsewhere: int

    @property
    def share(self) -> float:
        return self.wrong / self.rows

    @property
    def share_elsewhere(self) -> float:
        return self.wrong_elsewhere / self.rows_elsewhere


class WeakSpots(NamedTuple):
    spots: list[WeakSpot]  # The surest first, one for each feature.
    tried: int


def weak_spots(data: Dataset, among: Bools, wrong: Bools, questions: int) -> WeakSpots:
    """The weak spots `among` some of the rows `data.held`.

    `questions` is the number of such searches, which share the risk of a false find.
    """
    from scipy.stats import hypergeom

    X, design = data.train.X[data.held], SamplingDesign.held_out(data)
    own, missed = X[among], wrong[among]
    rows, mistakes, spots = len(own), int(missed.sum()), []
    for column, feature in enumerate(data.features):
        for kind in subgroups_of(column, feature, data.train.X[:, column]):
            inside = kind.holds(own)
            size, here = int(inside.sum()), int(missed[inside].sum())
            if FEWEST_ROWS <= size <= rows - FEWEST_ROWS:
                spots.append(WeakSpot(kind, here, size, mistakes - here, rows - size))
    tests = questions * len(spots)
    # Fisher's exact test, which holds however few the mistakes.
    chances = hypergeom.sf([s.wrong - 1 for s in spots], rows, mistakes, [s.rows for s in spots])
    best: dict[int, WeakSpot] = {}
    for at in np.argsort(chances, kind="stable"):
        spot = spots[at]
        if chances[at] * tests < 1 - CONFIDENCE and spot.share >= _WORSE * spot.share_elsewhere:
            best.setdefault(spot.kind.column, spot)
    found = list(best.values())[:_RESAMPLED]
    if design.unit != "row":
        found = [s for s in found if _holds_by_unit(design, s.kind.holds(X), among, wrong, tests)]
    return WeakSpots(found[:MOST_SPOTS], len(spots))


def _holds_by_unit(
    design: SamplingDesign, inside: Bools, among: Bools, wrong: Bools, tests: int
) -> bool:
    """Whether a weak spot survives resampling by group or period.

    Fisher's test takes the rows to be independent, but related rows go wrong together.
    """
    sides = among & inside, among & ~inside
    if min(len(np.unique(design.units[side])) for side in sides) < FEWEST:
        return False

    def mistakes_in(side: Bools) -> Statistic:
        def statistic(weights: Floats) -> Floats:
            return mean_of(wrong)(weights * side)

        return statistic

    these = design.relabelled(np.where(among, 1 + inside, 0), 3)
    here, elsewhere = estimates(these, Metric("balanced_accuracy"), [*map(mistakes_in, sides)])
    return contrast_with_baseline(here, elsewhere, tests).verdict == "higher"
