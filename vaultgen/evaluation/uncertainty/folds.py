"""A cross-validated score: the mean over the folds, with the noise that their spread shows.

This is the corrected resampled t-test of Nadeau and Bengio (2003), on repeated folds as in
Bouckaert and Frank (2004). A few folds say too little about their own spread, so there the rows
are resampled instead.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.formulas import corrected_share, critical_t, noise_margin
from vaultgen.evaluation.metrics.metric import Metric, Statistic, mean_where_defined
from vaultgen.evaluation.metrics.scores import joined, mean_of_folds
from vaultgen.evaluation.uncertainty.intervals import Estimate, Noise, estimates
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign

FEWEST_FOLDS = 5
ROUNDING = 1e-12  # Equal scores can differ by this, when summed in another order.


def fold_score(data: Dataset, metric: Metric, parts: Sequence[Predictions]) -> float:
    """The value alone of the estimate that `fold_estimates` gives these predictions."""
    truths, classes = [data.train.y[fold.held] for fold in data.all_folds], len(data.labels)
    score = mean_of_folds([metric.of(*each, classes) for each in zip(truths, parts, strict=True)])
    return metric.of(np.concatenate(truths), joined(parts), classes) if np.isnan(score) else score


def fold_estimates(
    data: Dataset,
    metric: Metric,
    models: Sequence[Sequence[Predictions]],
    rows: Sequence[Ints] | None = None,
) -> list[Estimate]:
    """The score of each model, given its predictions in each of `data.all_folds`.

    They are for the folds' held-out rows, or else for `rows`. A fold is left out if the metric is
    undefined there, as ROC AUC is for one class.
    """
    rows = rows or [fold.held for fold in data.all_folds]
    design, y = SamplingDesign.held_out(data), data.train.y
    scores = np.array(
        [
            [metric.of(y[at], each, design.classes) for at, each in zip(rows, parts, strict=True)]
            for parts in models
        ]
    )
    defined = np.isfinite(scores[0])
    if defined.sum() < FEWEST_FOLDS:
        if not defined.any():  # No fold has two classes, so only their rows together have a score.
            rows, models = [np.concatenate(rows)], [[joined(parts)] for parts in models]
        statistics = [_mean_statistic(data, metric, rows, parts) for parts in models]
        return estimates(design, metric, statistics)
    folds = int(defined.sum())
    held = np.mean([len(np.unique(each)) for each in rows])
    trained = np.mean([len(fold.train) for fold in data.all_folds])
    noise = replace(
        Noise.of(design, metric),
        factor=corrected_share(folds, float(held), float(trained)),
        freedom=min(folds - 1, _most_freedom(data)),
        step=ROUNDING,
        resampled=False,
    )
    return [_from_folds(each[defined], noise) for each in scores]


def _most_freedom(data: Dataset) -> int:
    """Repeats cannot make more of the few rows, or groups, that a fold holds."""
    units = data.held if data.train.groups is None else np.unique(data.train.groups[data.held])
    return max(FEWEST_FOLDS - 1, len(units) // len(data.folds))


def _from_folds(scores: Floats, noise: Noise) -> Estimate:
    value = float(scores.mean())
    reach = noise_margin(scores, noise.factor, critical_t(noise.freedom, 1), 0)
    highest = 1.0 if noise.sign > 0 else np.inf
    return Estimate(value, (max(0.0, value - reach), min(highest, value + reach)), scores, noise)


def _mean_statistic(
    data: Dataset, metric: Metric, rows: Sequence[Ints], parts: Sequence[Predictions]
) -> Statistic:
    """The mean of the folds' scores, as a function of the weights of the rows `data.held`."""
    places = [np.searchsorted(data.held, at).clip(max=len(data.held) - 1) for at in rows]
    in_folds = [
        metric.statistic(data.train.y[at], part, len(data.labels))
        for at, part in zip(rows, parts, strict=True)
    ]
    return lambda weights: mean_where_defined(
        np.array([each(weights[:, at]) for each, at in zip(in_folds, places, strict=True)])
    )
