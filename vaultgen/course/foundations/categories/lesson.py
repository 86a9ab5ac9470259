from statistics import median

import numpy as np

from vaultgen.data.preprocessing import MAX_LEVELS
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, worked

from . import compute
from .figures import codes_and_columns, filled_gaps
from .formulas import one_hot

# For the pencil: each parcel's carrier and weight.
TRAINING = (("air", 2), ("sea", 9), ("rail", None), ("air", 1), ("sea", 4))
HELD_OUT = (("rail", 30), ("road", None))


async def teach(context: Context) -> Draft:
    found = await context.run(compute.deliveries)
    gap, late = np.isnan(found.parcels.weight), found.parcels.late
    known, weights = sorted({carrier for carrier, _ in TRAINING}), _weights()
    values = {
        "post": compute,
        "accuracies": found.accuracies,
        "late_with_gap": late[gap].mean(),
        "late_without": late[~gap].mean(),
        "known": known,
        "weights": weights,
        "median": worked((n(weights[1]) + weights[2]) / 2),
        "leaky_median": median([*weights, *(kg for _, kg in HELD_OUT if kg)]),
        "training": [(*parcel, prepared(*parcel)) for parcel in TRAINING],
        "held_out": [(*parcel, prepared(*parcel)) for parcel in HELD_OUT],
        "most_columns": MAX_LEVELS,
    }
    figures = {
        "codes-and-one-hot": public_plot(codes_and_columns, found),
        "filled-gaps": public_plot(filled_gaps, found.parcels),
    }
    return Draft(values, figures)


def prepared(carrier: str, weight: int | None) -> list[float]:
    """By what TRAINING holds: the weight, a column for each carrier, and the gap indicator."""
    (columns,) = one_hot([carrier], sorted({name for name, _ in TRAINING}))
    return [median(_weights()) if weight is None else weight, *columns, int(weight is None)]


def _weights() -> list[int]:
    return sorted(weight for _, weight in TRAINING if weight is not None)


LESSON = Lesson(
    "Categories and Gaps",
    "Foundations",
    teach,
    card=(0, 1),
    edges_in={"Dataset Terminology": "cells as numbers"},
    edges_out={"Feature Scaling": "and then"},
)
