"""The studied model's scores, and single rows, as the Evaluation lessons print them."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from markupsafe import Markup as Markdown

from vaultgen.arrays import Array, Ints
from vaultgen.data.dataset import Dataset, Feature
from vaultgen.evaluation.thresholds.sweep import Sweep, sweep
from vaultgen.notes.context import Context
from vaultgen.notes.example_data import two_features
from vaultgen.notes.studied import studied_binary
from vaultgen.plots.images import EXAMPLE_COLUMNS, EXAMPLE_ROWS

_SHOWN_FEATURES = 3
_ROWS_PER_CELL = 2
_ROUND_DIGITS = 9  # After any leading nines. A number with more was not rounded by anybody.


async def studied_sweep(context: Context) -> Sweep:
    """The threshold sweep of the studied model's out-of-fold scores."""
    oof, wanted = (await studied_binary(context)).oof, context.settings.evaluation.target_precision
    assert oof.scores is not None, "the studied model has scores"
    answers = oof.truth, oof.predicted, oof.scores, oof.probabilities
    return await context.run(sweep, *answers, wanted, context.about.built_in is None)


class ExampleRow(NamedTuple):
    """One row of the data, as a lesson prints it."""

    at: int  # Its position among the rows that have out-of-fold predictions.
    number: int
    label: str
    values: tuple[str, ...]


def score_format(value: float) -> str:
    """The format of a score: in full if it is round, else three digits of its gap from 0 or 1."""
    if value in (0, 1):
        return "z.0f"
    _, digits, exponent = Decimal(repr(float(value))).normalize().as_tuple()
    whole = len("".join(map(str, digits)).lstrip("9")) <= _ROUND_DIGITS
    if 0 < abs(value) < 0.001:
        return f".{max(2, whole * (len(digits) - 1))}e"
    decimals = 2 if abs(value) >= 10 else max(4, 2 - Decimal(abs(1 - value)).adjusted())
    written = -int(exponent)
    return f"z.{max(min(decimals, 4), written if whole else min(decimals, written))}f"


def score(value: float) -> Markdown:
    """A score, printed in `score_format`."""
    return Markdown(format(float(value), score_format(float(value))))


async def shown_columns(context: Context) -> list[int]:
    """A few features to print for a row, the most telling first. Images are drawn instead."""
    if context.data.images:
        return []
    example = await two_features(context)
    names = [feature.name for feature in context.data.features]
    telling = [] if example.borrowed else [names.index(name) for name in example.plane.names]
    return list(dict.fromkeys([*telling, *range(len(names))]))[:_SHOWN_FEATURES]


def shown_per_cell(data: Dataset) -> int:
    """How many examples stand for one cell of a confusion matrix."""
    return EXAMPLE_COLUMNS * EXAMPLE_ROWS if data.images else _ROWS_PER_CELL


def cases(data: Dataset, held: Ints, columns: Sequence[int]) -> list[ExampleRow]:
    """The rows at these positions among `data.held`, with the values of `columns`."""
    part = data.train.take(data.held[held])
    return [
        ExampleRow(
            at, number, data.classes[y], tuple(_cell(data.features[c], x[c]) for c in columns)
        )
        for at, number, y, x in zip(
            held.tolist(), part.numbers.tolist(), part.y.tolist(), part.X, strict=True
        )
    ]


def pictures(data: Dataset, held: Ints) -> Array:
    """The images at these positions among the rows `data.held`."""
    assert data.image_shape, "only image data have pictures"
    return data.train.X[data.held[held]].reshape(len(held), *data.image_shape)


def _cell(feature: Feature, value: float) -> str:
    if math.isnan(value):
        return "(gap)"
    return f"{value:.8g}" if feature.numeric else feature.in_row(int(value))
