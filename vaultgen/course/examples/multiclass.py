"""The experiments that the three notes on many classes share."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from vaultgen.course.examples.class_splits import BinarySplit
from vaultgen.course.examples.figures.class_splits import straight_splits
from vaultgen.course.examples.strategies import ROWS, Strategies, both_strategies
from vaultgen.data.dataset import Dataset
from vaultgen.notes.context import Context
from vaultgen.notes.example_data import ExampleData, borrow, data_or_digits
from vaultgen.notes.note import Plot, plot

_PETALS = (2, 3)


class StrategyComparison(NamedTuple):
    """Both multiclass strategies, and the sample that they were compared on."""

    example: ExampleData
    sample: Dataset
    result: Strategies


async def compare_strategies(context: Context) -> StrategyComparison:
    """Compares one-versus-one with one-versus-rest on handwritten digits."""
    example = await data_or_digits(context, context.about.digits)
    # MNIST comes shuffled, and its published results are for its first rows.
    sample = example.data.keep(np.arange(min(ROWS, len(example.data.train))))
    result = await context.run(both_strategies, sample, seconds=0.5 + len(sample.test) / 2000)
    return StrategyComparison(example, sample, result)


async def split_petals(
    context: Context, cut: Callable[[Dataset], Sequence[BinarySplit]]
) -> tuple[Dataset, list[int], Plot]:
    """The irises' petals, each binary classifier's mistakes on them, and a plot of the lines."""
    iris = await borrow(context, "iris")
    petals = iris.data.select(_PETALS)
    splits, names = await context.run(cut, petals), [feature.name for feature in petals.features]
    lines = plot(straight_splits, petals.train.X, petals.train.y, splits, petals.classes, names)
    return petals, [split.mistakes for split in splits], lines.of(iris.about)
