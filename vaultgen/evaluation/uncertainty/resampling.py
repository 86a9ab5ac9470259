"""The bootstrap, which draws groups and stretches of time whole."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from vaultgen.arrays import Array, Bools, Floats, Ints
from vaultgen.data.dataset import Dataset, Subset

RESAMPLES = 1000
FEWEST = 5  # A class with fewer independent rows says nothing of its own luck.
STRETCHES = 12  # Rows in time order are drawn in so many runs of neighbours.
_OWN_STRATUM = 30  # A class with fewer units is drawn apart, so that no resample loses it.
_BATCH = 100


@dataclass(frozen=True, eq=False)
class SamplingDesign:
    """The scored rows, and which of them are resampled together.

    Every model on the same design gets the same resamples.
    """

    truth: Ints
    classes: int
    units: Ints  # From 0. The rows of a group, or of a stretch of time, are drawn together.
    seed: int
    inflation: float = 1.0  # Of the variance, since another training set would give other fits.
    unit: str = "row"

    @classmethod
    def held_out(cls, data: Dataset) -> "SamplingDesign":
        """The design of out-of-fold predictions, in the order of `data.held`."""
        trained = sum(len(fold.train) for fold in data.folds) / len(data.folds)
        # Nadeau and Bengio (2003) put 1/K + held/trained in place of the 1/K of a mean of K folds.
        inflation = 1 + len(data.held) / trained
        return replace(cls._of(data.train.take(data.held), data), inflation=inflation)

    @classmethod
    def tested(cls, data: Dataset) -> "SamplingDesign":
        """The design of one fit's predictions for the test set."""
        return cls._of(data.test, data)

    @classmethod
    def independent(cls, truth: Ints, seed: int) -> "SamplingDesign":
        """The design of one fit's predictions for independent rows."""
        rows = np.arange(len(truth))
        return cls(truth.astype(int), max(2, int(truth.max()) + 1), rows, seed)

    @classmethod
    def _of(cls, part: Subset, data: Dataset) -> "SamplingDesign":
        design = replace(cls.independent(part.y, data.seed), classes=len(data.labels))
        if part.groups is not None:
            design = replace(design, units=_in_order_of_arrival(part.groups), unit="group")
        if data.ordered and design.count > STRETCHES:
            design = replace(design, units=design.units * STRETCHES // design.count, unit="period")
        return design

    def relabelled(self, truth: Ints | Bools, classes: int = 2) -> "SamplingDesign":
        """The same rows under other labels."""
        return replace(self, truth=truth.astype(int), classes=classes)

    @property
    def count(self) -> int:
        """The number of units."""
        return int(self.units.max()) + 1

    @cached_property
    def sizes(self) -> Ints:
        """How many units hold each class."""
        pairs = np.unique(self.units * self.classes + self.truth)
        return np.bincount(pairs % self.classes, minlength=self.classes)

    def freedom(self, by_class: bool) -> float:
        """Degrees of freedom. Where classes weigh alike, the small ones bring most of the noise."""
        sizes = self.sizes[self.sizes >= FEWEST]
        if not (by_class and len(sizes)):
            return max(1, self.count - 1)
        # Welch and Satterthwaite's rule, for classes whose rows vary alike.
        welch = (1 / sizes).sum() ** 2 / (1 / sizes**2 / (sizes - 1)).sum()
        return float(min(welch, self.count - 1))

    def doubt(self, by_class: bool) -> str:
        """Why noise cannot be measured on these rows, or nothing."""
        if self.count < FEWEST:
            return f"there are fewer than {FEWEST} {self.unit}s to score"
        if by_class and (self.sizes >= FEWEST).sum() < 2:
            return f"all classes but one have fewer than {FEWEST} {self.unit}s"
        return ""

    def resamples(self) -> Iterator[Floats]:
        """In batches: how often each resample drew each row."""
        rarest = np.full(self.count, np.inf)
        # The fraction tells classes of equal size apart.
        np.minimum.at(rarest, self.units, self.sizes[self.truth] + self.truth / self.classes)
        strata = np.minimum(rarest, _OWN_STRATUM)
        members = [np.flatnonzero(strata == each) for each in np.unique(strata)]
        # A stratum of one would come up every time, and hide its unit's luck.
        alone = [each for each in members if len(each) == 1 and rarest[each[0]] >= FEWEST]
        members = [each for each in members if len(each) > 1 or rarest[each[0]] < FEWEST]
        if alone:
            members[-1:] = [np.concatenate([*members[-1:], *alone])]
        random, shift = np.random.default_rng(self.seed), np.arange(_BATCH)[:, None] * self.count
        for _ in range(RESAMPLES // _BATCH):
            drawn = np.hstack([random.choice(each, (_BATCH, len(each))) for each in members])
            times = np.bincount((drawn + shift).ravel(), minlength=_BATCH * self.count)
            yield times.reshape(_BATCH, -1).astype(float)[:, self.units]


def _in_order_of_arrival(groups: Array) -> Ints:
    _, first, numbers = np.unique(groups, return_index=True, return_inverse=True)
    return np.asarray(np.argsort(np.argsort(first))[numbers])
