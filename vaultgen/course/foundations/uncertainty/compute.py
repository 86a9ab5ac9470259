"""One model that sits many exams, and three models that sit the same one."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.evaluation.uncertainty.resampling import RESAMPLES

from .formulas import standard_error

SAMPLES, EXAMS, SKILL = 200, 40, 0.85
Z = 1.96


class Marks(NamedTuple):
    """How many samples model A and a rival get right."""

    both: int
    only_a: int
    only_rival: int
    neither: int


RIVALS = {"B": Marks(156, 14, 2, 28), "C": Marks(132, 38, 26, 4)}


class Sittings(NamedTuple):
    scores: Floats
    reaches: Floats  # Half of each score's interval.

    @property
    def covering(self) -> int:
        return int((np.abs(self.scores - SKILL) <= self.reaches).sum())


class Resampled(NamedTuple):
    """The accuracies of A and of a rival in each resample."""

    a: Floats
    rival: Floats

    @property
    def gaps(self) -> Floats:
        return self.a - self.rival

    @property
    def margin(self) -> float:
        return Z * float(self.gaps.std())


def sittings() -> Sittings:
    scores = np.random.default_rng(0).binomial(SAMPLES, SKILL, EXAMS) / SAMPLES
    return Sittings(scores, np.array([Z * standard_error(each, SAMPLES) for each in scores]))


def answers(marks: Marks) -> Floats:
    """A row for A and one for the rival, with 1 for each right answer."""
    return np.repeat([[1.0, 1, 0, 0], [1, 0, 1, 0]], marks, axis=1)


def bootstrap(marks: Marks) -> Resampled:
    drawn = np.random.default_rng(0).integers(SAMPLES, size=(RESAMPLES, SAMPLES))
    return Resampled(*answers(marks)[:, drawn].mean(axis=2))
