"""Chooses among a model's candidates: once for the final model, and afresh inside each fold."""

import math
from collections.abc import Awaitable
from typing import TypeVar

from vaultgen.data.dataset import Dataset
from vaultgen.errors import ErrorText
from vaultgen.evaluation.fitting.fits import FitFailed
from vaultgen.evaluation.metrics.metric import Metric, suited_metric
from vaultgen.evaluation.models import Candidate, Model
from vaultgen.evaluation.results import FoldChoice, LeftOut, Search, Trial
from vaultgen.evaluation.thresholds.choice import ThresholdGoal
from vaultgen.evaluation.training import cross_validate_repeatedly, fit_seconds
from vaultgen.evaluation.tuning.candidates import Criterion, candidate_score, leaders
from vaultgen.evaluation.tuning.nested import inner_score
from vaultgen.jobs.run import Runner
from vaultgen.jobs.waiting import both, in_order

Result = TypeVar("Result")


async def search_of(run: Runner, model: Model, data: Dataset, criterion: Criterion) -> Search:
    """Cross-validates every candidate. Raises FitFailed if none can be fitted."""
    largest = max(range(len(data.folds)), key=lambda at: len(data.folds[at].train))

    async def trial(candidate: Candidate) -> Trial:
        # One that no fold can try must not be the final choice: no nested score would speak of it.
        cv, _ = await both(
            cross_validate_repeatedly(run, candidate.spec, data),
            _within(run, candidate, data, largest, criterion),
        )
        score = await run(candidate_score, criterion, data, [fit.scored for fit in cv.all_fits])
        return Trial(candidate, cv, score)

    outcomes = await in_order(*(_unless_unfit(each, trial(each)) for each in model.candidates))
    trials = tuple(each for each in outcomes if isinstance(each, Trial))
    left_out = tuple(each for each in outcomes if isinstance(each, LeftOut))
    if not trials:
        first = left_out[0]
        raise FitFailed(
            f"No candidate could be fitted. With {first.candidate.label}: {first.reason}"
        )
    best = leaders([each.score for each in trials], criterion.metric.sign)
    return Search(criterion, trials, tuple(trials[at] for at in best), left_out)


async def choose_in_fold(run: Runner, search: Search, data: Dataset, number: int) -> FoldChoice:
    """The best candidate by cross-validation within one fold's training side."""
    candidates = [trial.candidate for trial in search.trials]
    outcomes = await in_order(
        *(
            _unless_unfit(each, _within(run, each, data, number, search.criterion))
            for each in candidates
        )
    )
    scores = [math.nan if isinstance(each, LeftOut) else each for each in outcomes]
    best = leaders(scores, search.criterion.metric.sign)[0]
    left_out = tuple(each for each in outcomes if isinstance(each, LeftOut))
    return FoldChoice(
        candidates[best], None if math.isnan(scores[best]) else scores[best], left_out
    )


async def _within(
    run: Runner, candidate: Candidate, data: Dataset, number: int, criterion: Criterion
) -> float:
    seconds = 2 * fit_seconds(candidate.spec, data, len(data.folds[number].train))
    return await run(inner_score, data, candidate.spec, number, criterion, seconds=seconds)


def criterion_for(model: Model, data: Dataset, metric: Metric, goal: ThresholdGoal) -> Criterion:
    """What the model's search optimises: the metric, unless that needs probabilities it lacks."""
    if metric.name == "log_loss" and model.info.output != "probabilities":
        metric = Metric(suited_metric(data, metric.positive), metric.positive)
    return Criterion(metric, goal.target_recall if metric.name == "cost" else None)


async def _unless_unfit(candidate: Candidate, work: Awaitable[Result]) -> Result | LeftOut:
    try:
        return await work
    except FitFailed as error:
        return LeftOut(candidate, ErrorText(error))
