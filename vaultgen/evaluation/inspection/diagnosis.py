"""Asks for a model's permutation importance and learning curve."""

from vaultgen.errors import ErrorText
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.inspection.importance import Importance, importance
from vaultgen.evaluation.inspection.learning_curves import (
    CURVE_FOLDS,
    CurveFit,
    LearningCurve,
    learning_curve,
)
from vaultgen.evaluation.metrics.metric import Metric, suited_metric
from vaultgen.evaluation.results import Failure, ModelResult
from vaultgen.evaluation.training import attempt, fit_seconds

_IGNORES = ErrorText("It ignores the features.")
_UNPROBED = ErrorText("It failed on rows in which one column was shuffled.")


async def importance_of(evaluation: Evaluation, result: ModelResult) -> Importance | Failure:
    """The permutation importance of the fits that were ranked."""
    probes = [fit.probe for fit in result.cv.all_fits if fit.probe]
    if len(probes) < len(result.cv.all_fits):
        return _unprobed(result)
    return await evaluation.run(importance, result.cv.data, probes)


async def learning_of(evaluation: Evaluation, result: ModelResult) -> LearningCurve | Failure:
    """The model's learning curve."""
    cv, ranked = result.cv, []
    for fit in cv.fits[-CURVE_FOLDS:]:
        if not (fit.probe and fit.probe.seen):
            return _unprobed(result)
        ranked.append(CurveFit(fit.rows, fit.predictions, fit.probe.seen))
    metric, specs = _threshold_free_metric(evaluation), cv.specs[-CURVE_FOLDS:]
    seconds = CURVE_FOLDS * fit_seconds(result.model.spec, cv.data, 2000)
    work = evaluation.run(learning_curve, cv.data, metric, specs, ranked, seconds=seconds)
    return await attempt(result.model, work)


def _unprobed(result: ModelResult) -> Failure:
    return Failure(result.model, _UNPROBED if result.model.learns else _IGNORES)


def _threshold_free_metric(evaluation: Evaluation) -> Metric:
    """The learning curve's metric. For two classes, it is one that needs no threshold."""
    if evaluation.metric.rank_based and len(evaluation.data.labels) == 2:
        return evaluation.metric
    return Metric(suited_metric(evaluation.data, evaluation.positive), evaluation.positive)
