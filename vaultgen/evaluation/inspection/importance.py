"""Permutation importance over all folds: how far the score falls when a column is shuffled."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.fitting.fits import Predictions, Probe
from vaultgen.evaluation.inspection.probes import column_groups
from vaultgen.evaluation.metrics.metric import Metric
from vaultgen.evaluation.uncertainty.folds import fold_estimates
from vaultgen.evaluation.uncertainty.intervals import leads_over
from vaultgen.evaluation.uncertainty.verdicts import Verdict, matters


@dataclass(frozen=True)
class FeatureImportance:
    """The permutation importance of one column, or of one patch of pixels."""

    column: int  # Its position among the features; a patch's first pixel.
    name: str
    fall: float
    margin: float  # How far noise could take the fall, allowing for the number of columns.
    matters: Verdict


@dataclass(frozen=True)
class Importance:
    """The permutation importances of one model."""

    metric: Metric
    columns: tuple[FeatureImportance, ...]  # The largest fall first.
    doubt: str  # Why noise cannot be measured on these rows, or nothing.

    @property
    def clear(self) -> tuple[FeatureImportance, ...]:
        """Those that matter by more than noise, strongest first."""
        return tuple(each for each in self.columns if each.matters)


def importance(data: Dataset, probes: Sequence[Probe]) -> Importance:
    """The importances that the probes of `data.all_folds` show."""
    two = len(data.labels) == 2
    metric = Metric("roc_auc" if two else "balanced_accuracy")

    def as_predictions(said: Floats) -> Predictions:
        if two:
            return Predictions(np.zeros(len(said), dtype=int), np.c_[-said, said], False)
        return Predictions(said.astype(int), None, False)

    lines = zip(*(map(as_predictions, probe.answers) for probe in probes), strict=True)
    intact, *shuffled = fold_estimates(data, metric, list(lines), [p.rows for p in probes])
    headroom, columns = 1 - 1 / len(data.labels), []
    falls = leads_over(intact, shuffled, one_sided=True)
    for group, fall in zip(column_groups(data), falls, strict=True):
        column, call = int(group[0]), matters(fall, headroom)
        name = data.features[column].name
        columns.append(FeatureImportance(column, name, round(fall.gap, 12), fall.margin, call))
    columns.sort(key=lambda each: -each.fall)
    return Importance(metric, tuple(columns), intact.noise.doubt)
