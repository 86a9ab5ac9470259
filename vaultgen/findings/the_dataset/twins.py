"""The test scores without twins: the test rows that are also in the training set."""

from typing import NamedTuple

import numpy as np

from vaultgen.data.dataset import stratified
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import ModelResult
from vaultgen.evaluation.uncertainty.intervals import Difference
from vaultgen.jobs.waiting import in_order
from vaultgen.notes.context import Context

from .compute import without_twins

_TEST_ROWS = 10_000


class TwinScores(NamedTuple):
    model: Model
    change: Difference  # Without the twins, then with them.


class TwinComparison(NamedTuple):
    scores: list[TwinScores]
    tested: int
    others: int  # Those with no twin.
    shifted: str  # The class whose share changes most when the twins go.
    shares: tuple[float, float]  # That share, before and after.

    def moved(self, way: int) -> list[Model]:
        """The models that learn, and score better (1) or worse (-1) by more than noise."""
        clear = (each for each in self.scores if each.change.verdict != "tie")
        return [each.model for each in clear if each.model.learns and way * each.change.lead > 0]

    @property
    def all_better(self) -> bool:
        """Whether every model that learns scores better without the twins, by however little."""
        leads = [each.change.lead for each in self.scores if each.model.learns]
        return bool(leads) and all(lead > 0 for lead in leads)

    @property
    def doubt(self) -> str:
        doubts = [each.change.doubt for each in self.scores]
        return doubts[0] if all(doubts) else ""


async def compare_without_twins(context: Context) -> TwinComparison | None:
    """Each model's test score with and without the twins. None if there is nothing to compare."""
    evaluation = context.evaluation
    if not (context.audit and context.audit.twins):
        return None
    data, metric = context.data, evaluation.metric
    rows = stratified(data.test.y, _TEST_ROWS, data.seed)
    twin, y = np.isin(rows, context.audit.twins), data.test.y[rows]
    if twin.all() or not twin.any():
        return None
    outcomes = await evaluation.results()
    results = [
        each
        for each in outcomes
        if isinstance(each, ModelResult) and metric.applies_to(each.fit.predictions)
    ]
    if not results:
        return None

    async def scored(result: ModelResult) -> TwinScores:
        costed = metric.name == "cost"
        given: Predictions = (
            (await evaluation.thresholded(result)).test if costed else result.fit.predictions
        )
        change = await context.run(without_twins, data, rows, twin, metric, given, len(results))
        return TwinScores(result.model, change)

    before, after = (
        np.bincount(part, minlength=len(data.labels)) / len(part) for part in (y, y[~twin])
    )
    at = evaluation.positive if len(data.labels) == 2 else int(np.abs(after - before).argmax())
    scores = list(await in_order(*map(scored, results)))
    shares = float(before[at]), float(after[at])
    return TwinComparison(scores, len(rows), int((~twin).sum()), data.classes[at], shares)
