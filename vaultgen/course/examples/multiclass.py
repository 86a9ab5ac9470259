"""The experiments that the three notes on many classes share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from vaultgen.course.examples.class_splits import Cut
from vaultgen.course.examples.figures.class_splits import straight_splits
from vaultgen.course.examples.strategies import ROWS, Strategies, both_strategies
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.core import Study
from vaultgen.evaluation.results import Material
from vaultgen.notes.note import Plot, plot

_PETALS = (2, 3)


class Contest(NamedTuple):
    material: Material
    sample: Dataset
    result: Strategies


async def strategy_contest(study: Study) -> Contest:
    material = await study.own_or_digits(study.about.digits)
    # MNIST comes shuffled, and its published results are for its first rows.
    sample = material.data.keep(np.arange(min(ROWS, len(material.data.train))))
    result = await study.run(both_strategies, sample, seconds=0.5 + len(sample.test) / 2000)
    return Contest(material, sample, result)


async def cut_petals(
    study: Study, cut: Callable[[Dataset], Sequence[Cut]]
) -> tuple[Dataset, list[int], Plot]:
    """Three irises in a row, each classifier's mistakes on them, and the picture of its line."""
    iris = await study.borrow("iris")
    petals = iris.data.select(_PETALS)
    splits, names = await study.run(cut, petals), [feature.name for feature in petals.features]
    lines = plot(straight_splits, petals.train.X, petals.train.y, splits, petals.classes, names)
    return petals, [split.mistakes for split in splits], lines.of(iris.about)
