"""Asks for a model's permutation importance and learning curve."""

import asyncio
from typing import NamedTuple

import numpy as np

from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.inspection.importance import Importance, importance
from vaultgen.evaluation.inspection.learning_curves import (
    Diagnosis,
    LearningCurve,
    diagnose,
    learning_curve,
)
from vaultgen.evaluation.inspection.probes import Probe, probe_fold, probed_rows, taken
from vaultgen.evaluation.metrics.metric import Metric, suited_metric
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import Failure, ModelResult
from vaultgen.evaluation.training import attempt, fit_seconds
from vaultgen.evaluation.uncertainty.verdicts import cannot_tell
from vaultgen.jobs.waiting import in_order


class Learning(NamedTuple):
    diagnosis: Diagnosis  # With the curve, and the calls `overfits`, `underfits` and `more_data`.
    rival: tuple[Model, LearningCurve] | None  # The model that shows it to overfit or to underfit.


async def importance_of(evaluation: Evaluation, result: ModelResult) -> Importance | Failure:
    """The model's permutation importance over all folds."""

    async def measured() -> Importance:
        return await evaluation.run(importance, *await _probes(evaluation, result))

    return await attempt(result.model, measured())


async def learning_of(evaluation: Evaluation, result: ModelResult) -> Learning | Failure:
    """The model's learning curve, and what it shows beside those of the other models."""
    outcomes = await evaluation.results()
    others = [
        r for r in outcomes if isinstance(r, ModelResult) and r.model.learns and r is not result
    ]
    curve, *curves = await asyncio.gather(
        *(_shared_curve(evaluation, each) for each in (result, *others))
    )
    if isinstance(curve, Failure):
        return curve
    rivals = [
        (r.model, c) for r, c in zip(others, curves, strict=True) if isinstance(c, LearningCurve)
    ]
    found = await evaluation.run(diagnose, curve, [each for _, each in rivals])
    # The curve's own rise is no news where the model already has far more rows.
    if found.more_data and 2 * len(result.cv.data.train) < result.fit.rows:
        because = "the model already has far more rows than the curve, still rising, reaches"
        found = found._replace(more_data=cannot_tell(because))
    return Learning(found, None if found.rival is None else rivals[found.rival])


async def _shared_curve(evaluation: Evaluation, result: ModelResult) -> LearningCurve | Failure:
    """The model's learning curve, computed once however many models it is compared with."""
    model = result.model
    return await evaluation.once("curve", model, lambda: attempt(model, _curve(evaluation, result)))


def _threshold_free_metric(evaluation: Evaluation) -> Metric:
    """The learning curve's metric. For two classes, it is one that needs no threshold."""
    if evaluation.metric.rank_based and len(evaluation.data.labels) == 2:
        return evaluation.metric
    return Metric(suited_metric(evaluation.data, evaluation.positive), evaluation.positive)


async def _probes(evaluation: Evaluation, result: ModelResult) -> tuple[Dataset, tuple[Probe, ...]]:
    data = result.cv.data.keep(probed_rows(result.cv.data))
    work = (
        evaluation.run(
            probe_fold,
            data,
            spec,
            number,
            seconds=3 * fit_seconds(spec, data, len(fold.train)),
        )
        for number, (fold, spec) in enumerate(zip(data.folds, result.cv.specs, strict=False))
    )
    return data, await in_order(*work)


async def _curve(evaluation: Evaluation, result: ModelResult) -> LearningCurve:
    """Where the probes take a sample, the comparison's own fits give one more point."""
    cv, (data, probes) = result.cv, await _probes(evaluation, result)
    scored = np.isin(cv.data.held, probed_rows(cv.data)[data.held])
    beyond = round(np.mean([fit.rows for fit in cv.fits])), taken(cv.predictions, scored)
    return await evaluation.run(
        learning_curve, data, _threshold_free_metric(evaluation), probes, beyond
    )
