"""Names a model's inputs without naming a rare level of a user's column."""

from collections.abc import Sequence

import numpy as np

from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.inspection.aggregates import MIN_PUBLIC_ROWS


def public_names(inputs: Sequence[str], data: Dataset) -> tuple[str, ...]:
    """The names of a model's encoded inputs, without the levels that could identify a row."""
    hidden = {}
    for feature, values in zip(data.features, data.train.X.T, strict=True):
        if feature.private:
            for level, category in enumerate(feature.categories):
                hidden[f"{feature.name}_{category}"] = f"{feature.name} ({feature.shown(level)})"
        elif feature.categories:
            codes = values[~np.isnan(values)].astype(int)
            sizes = np.bincount(codes, minlength=len(feature.categories))
            for number, at in enumerate(np.flatnonzero(sizes < MIN_PUBLIC_ROWS), start=1):
                name = f"{feature.name}_{feature.categories[at]}"
                hidden[name] = f"{feature.name} (rare value {number})"
    return tuple(hidden.get(name, name) for name in inputs)
