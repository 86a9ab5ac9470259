"""Turns an evaluation of several classes into one of the positive class against the rest."""

from dataclasses import replace

from vaultgen.evaluation.binary import BINARY_ROWS, binary_data
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.fitting.fits import one_against_rest
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.models import Model


async def against_rest(whole: Evaluation) -> Evaluation:
    """An evaluation of two classes, whose folds and fits are those of `whole.binary`."""
    smallest = min(whole.models, key=lambda model: model.spec.max_rows or BINARY_ROWS)
    data = await binary_data(whole.run, whole.data, smallest, whole.positive, whole.refolds_binary)

    def asking(spec: EstimatorSpec) -> EstimatorSpec:
        return one_against_rest(data, spec, whole.positive)[1]

    def detector(model: Model) -> Model:
        candidates = tuple(replace(each, spec=asking(each.spec)) for each in model.candidates)
        return replace(model, spec=asking(model.for_binary().spec), candidates=candidates)

    names = {"False": whole.negative_name, "True": whole.positive_name}
    return Evaluation(
        replace(data.against_rest(whole.positive), names=names),
        [detector(model) for model in whole.models],
        costs=whole.threshold_goal.costs,
        target_recall=whole.threshold_goal.target_recall,
        comparison_rows=BINARY_ROWS,
        run=whole.run,
    )
