"""Finds the subgroups on which a model is worse than their mix of classes explains."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Bools, Floats, Ints
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.formulas import CONFIDENCE
from vaultgen.evaluation.metrics.metric import Metric, mean_of
from vaultgen.evaluation.uncertainty.intervals import contrast, estimates
from vaultgen.evaluation.uncertainty.resampling import FEWEST, SamplingDesign

from .subgroups import Subgroup, subgroups_of

FEWEST_ROWS = 10
MOST_SPOTS = 3
_WORSE = 1.5  # A spot is worth naming if it has so many times the mistakes that are explained.
_RESAMPLED = 12


class Side(NamedTuple):
    """The rows inside a subgroup, or those outside it."""

    classes: Ints  # How many rows each has.
    wrong: int

    @property
    def rows(self) -> int:
        return int(self.classes.sum())

    @property
    def share(self) -> float:
        """That of mistakes."""
        return self.wrong / self.rows

    @property
    def base_rates(self) -> Floats:
        return np.asarray(self.classes / self.rows)

    @property
    def impurity(self) -> float:
        """Gini's: how often a guess by the base rates alone would be wrong."""
        return float(1 - (self.base_rates**2).sum())


class WeakSpot(NamedTuple):
    """A subgroup's mistakes, beside those of the other rows."""

    kind: Subgroup
    here: Side
    elsewhere: Side

    @property
    def hardness(self) -> float:
        """By what factor the base rates explain more mistakes here. It is at least 1."""
        return max(1.0, self.here.impurity / max(self.elsewhere.impurity, 1 / self.elsewhere.rows))

    @property
    def explained(self) -> float:
        """The share of mistakes that a model would make here if it were as good as elsewhere."""
        return self.hardness * self.elsewhere.share


class WeakSpots(NamedTuple):
    spots: list[WeakSpot]  # The surest first, one for each feature.
    tried: int


def weak_spots(data: Dataset, wrong: Bools) -> WeakSpots:
    """The weak spots of a model that is `wrong` on these of the rows `data.held`."""
    from scipy.special import bdtrc

    X, design = data.train.X[data.held], SamplingDesign.held_out(data)

    def side(rows: Bools) -> Side:
        classes = np.bincount(design.truth[rows], minlength=design.classes)
        return Side(classes, int(wrong[rows].sum()))

    def chance(spot: WeakSpot) -> float:
        """Of so many mistakes here, if each fell here or elsewhere as the base rates explain."""
        weight = spot.hardness * spot.here.rows
        share = weight / (weight + spot.elsewhere.rows)
        return float(bdtrc(spot.here.wrong - 1, spot.here.wrong + spot.elsewhere.wrong, share))

    spots = []
    for column, feature in enumerate(data.features):
        for kind in subgroups_of(column, feature, data.train.X[:, column]):
            inside = kind.holds(X)
            if FEWEST_ROWS <= inside.sum() <= len(X) - FEWEST_ROWS:
                spots.append(WeakSpot(kind, side(inside), side(~inside)))
    best: dict[int, WeakSpot] = {}
    for spot in sorted(spots, key=chance):
        if (
            chance(spot) * len(spots) < 1 - CONFIDENCE
            and spot.here.share >= _WORSE * spot.explained
        ):
            best.setdefault(spot.kind.column, spot)
    found = list(best.values())[:_RESAMPLED]
    if design.unit != "row":
        found = [s for s in found if _holds_by_unit(design, s, s.kind.holds(X), wrong, len(spots))]
    return WeakSpots(found[:MOST_SPOTS], len(spots))


def _holds_by_unit(
    design: SamplingDesign, spot: WeakSpot, inside: Bools, wrong: Bools, tests: int
) -> bool:
    """Whether a weak spot survives resampling by group or period.

    The binomial test takes the rows to be independent, but related rows go wrong together.
    """
    if min(len(np.unique(design.units[side])) for side in (inside, ~inside)) < FEWEST:
        return False
    here, explained = estimates(
        design.relabelled(inside),
        Metric("balanced_accuracy"),
        [
            lambda weights: mean_of(wrong)(weights * inside),
            lambda weights: spot.hardness * mean_of(wrong)(weights * ~inside),
        ],
    )
    return contrast(here, explained, tests).verdict == "higher"
