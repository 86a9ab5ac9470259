"""The lessons' own experiments. Each is another evaluation, beside the vault's."""

from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.results import CrossValidation
from vaultgen.evaluation.uncertainty.intervals import Difference, difference
from vaultgen.notes.context import Context

SAMPLE_ROWS = 2000


def small_sample(context: Context) -> Dataset:
    """Few enough of the vault's rows for a lesson to fit many models on."""
    return context.data.sample(SAMPLE_ROWS, SAMPLE_ROWS)


def experiment_on(context: Context, data: Dataset) -> Evaluation:
    """An evaluation on `data`, by the vault's metric or else the nearest that uses labels."""
    return Evaluation(data, metric=context.evaluation.metric.label_metric, run=context.run)


def points(gap: Difference) -> int:
    """The size of a gap in percentage points, at least 1.

    A lesson prints this, and not the two scores: its sample and settings are not those of the
    model's report, where a reader would find another number for the same thing.
    """
    return max(1, round(100 * abs(gap.gap)))


async def gap_between(
    experiment: Evaluation, first: CrossValidation, second: CrossValidation
) -> Difference:
    """The paired difference of two models on the same folds."""
    predicted = first.predictions.predicted, second.predictions.predicted
    return await experiment.run(
        difference, first.design, *predicted, experiment.metric.label_metric
    )
