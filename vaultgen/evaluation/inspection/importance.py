"""Permutation importance over all folds: how far the score falls when a column is shuffled."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.inspection.probes import Probe, column_groups, shuffled_folds
from vaultgen.evaluation.metrics.formulas import ratio
from vaultgen.evaluation.metrics.metric import Metric, Statistic, mean_of
from vaultgen.evaluation.uncertainty.intervals import contrast_with_baseline, estimates
from vaultgen.evaluation.uncertainty.model_verdicts import matters
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign
from vaultgen.evaluation.uncertainty.verdicts import Verdict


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
    rows: int  # How many were scored.
    shuffles: int
    doubt: str  # Why noise cannot be measured on these rows, or nothing.

    @property
    def clear(self) -> tuple[FeatureImportance, ...]:
        """Those that matter by more than noise, strongest first."""
        return tuple(each for each in self.columns if each.matters)


def importance(data: Dataset, probes: Sequence[Probe]) -> Importance:
    thinned, two = replace(data, folds=shuffled_folds(data)), len(data.labels) == 2
    design = replace(
        SamplingDesign.held_out(thinned), inflation=SamplingDesign.held_out(data).inflation
    )
    order = np.argsort(np.concatenate([fold.held for fold in thinned.folds]))
    intact = np.concatenate([probe.intact for probe in probes])[None, order]
    shuffled = np.concatenate([probe.shuffled for probe in probes], axis=2)[..., order]
    metric = Metric("roc_auc" if two else "balanced_accuracy")
    statistic = _area if two else _balanced_accuracy
    whole, *others = estimates(
        design, metric, [statistic(design.truth, said) for said in (intact, *shuffled)]
    )
    # Only a fall counts, so each column spends half of a two-sided comparison's risk.
    comparisons, headroom = (len(others) + 1) // 2, 1 - 1 / len(data.labels)
    columns = []
    for group, other in zip(column_groups(data), others, strict=True):
        fall, column = contrast_with_baseline(whole, other, comparisons), int(group[0])
        name, call = data.features[column].name, matters(fall, headroom)
        columns.append(FeatureImportance(column, name, round(fall.gap, 12), fall.margin, call))
    columns.sort(key=lambda each: -each.fall)
    return Importance(metric, tuple(columns), len(order), shuffled.shape[1], whole.noise.doubt)


def _balanced_accuracy(truth: Ints, answers: Floats) -> Statistic:
    """The mean over the shuffles, each of which is a line of `answers`."""
    are = (truth[:, None] == np.unique(truth)).astype(float)
    hits = are * (answers == truth).mean(axis=0)[:, None]

    def statistic(weights: Floats) -> Floats:
        rows = weights @ are
        classes = (rows > 0).sum(axis=1)
        return np.where(classes, ratio(ratio(weights @ hits, rows).sum(axis=1), classes), np.nan)

    return statistic


def _area(truth: Ints, scores: Floats) -> Statistic:
    """ROC AUC as a sum over the rows (DeLong and others, 1988), so that resamples sort nothing."""
    positive, placed = truth == 1, np.zeros(len(truth))
    for line in scores:
        for side, sign in ((positive, 1), (~positive, -1)):
            own, others = sign * line[side], np.sort(sign * line[~side])
            beaten = np.searchsorted(others, own, "left") + np.searchsorted(others, own, "right")
            placed[side] += beaten / (2 * max(1, len(others)) * len(scores))
    area = placed[positive].sum() / max(1, positive.sum())
    means = [(side, mean_of(placed[side])) for side in (positive, ~positive)]
    return lambda weights: sum(mean(weights[:, side]) for side, mean in means) - area
