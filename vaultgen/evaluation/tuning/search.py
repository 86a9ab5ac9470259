"""Chooses among a model's candidates: once for the final model, and afresh inside each fold."""

from __future__ import annotations

import math
from collections.abc import Awaitable
from typing import TYPE_CHECKING, TypeVar

from vaultgen.arrays import Ints
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.fitting.fits import FitFailed, Predictions
from vaultgen.evaluation.metrics.metric import Measure, suited_metric
from vaultgen.evaluation.models import Candidate, Model
from vaultgen.evaluation.results import FoldChoice, LeftOut, Search, Trial
from vaultgen.evaluation.tuning.candidates import Criterion, candidate_score, leaders
from vaultgen.evaluation.tuning.nested import answers_within
from vaultgen.jobs.waiting import both, in_order

if TYPE_CHECKING:
    from vaultgen.evaluation.core import Study

Result = TypeVar("Result")


async def search_of(study: Study, model: Model) -> Search:
    """Every candidate on the comparison's folds. Raises FitFailed if none can be fitted."""
    criterion, data = _criterion(study, model), study.comparison_data
    largest = max(range(len(data.folds)), key=lambda at: len(data.folds[at].train))

    async def trial(candidate: Candidate) -> Trial:
        # One that no fold can try must not be the final choice: no nested score would speak of it.
        cv, _ = await both(
            study.cross_validate(candidate.recipe, data), _within(study, candidate, data, largest)
        )
        score = await study.run(candidate_score, criterion, cv.truth, cv.predictions)
        return Trial(candidate, cv, score)

    outcomes = await in_order(*(_unless_unfit(each, trial(each)) for each in model.candidates))
    trials = tuple(each for each in outcomes if isinstance(each, Trial))
    left_out = tuple(each for each in outcomes if isinstance(each, LeftOut))
    if not trials:
        first = left_out[0]
        raise FitFailed(
            f"No candidate could be fitted. With {first.candidate.label}: {first.reason}"
        )
    best = leaders([each.score for each in trials], criterion.measure.sign)
    return Search(criterion, trials, tuple(trials[at] for at in best), left_out)


async def choose_in_fold(study: Study, search: Search, data: Dataset, number: int) -> FoldChoice:
    """By cross-validation within the fold's training side, so its held rows have no say."""

    async def score(candidate: Candidate) -> float:
        inner = await _within(study, candidate, data, number)
        return await study.run(candidate_score, search.criterion, *inner) if inner else math.nan

    candidates = [trial.candidate for trial in search.trials]
    outcomes = await in_order(*(_unless_unfit(each, score(each)) for each in candidates))
    scores = [math.nan if isinstance(each, LeftOut) else each for each in outcomes]
    best = leaders(scores, search.criterion.measure.sign)[0]
    left_out = tuple(each for each in outcomes if isinstance(each, LeftOut))
    return FoldChoice(
        candidates[best], None if math.isnan(scores[best]) else scores[best], left_out
    )


async def _within(
    study: Study, candidate: Candidate, data: Dataset, number: int
) -> tuple[Ints, Predictions] | None:
    seconds = 2 * study.fit_seconds(candidate.recipe, data, len(data.folds[number].train), None)
    return await study.run(answers_within, data, candidate.recipe, number, seconds=seconds)


def _criterion(study: Study, model: Model) -> Criterion:
    """Log loss needs probabilities. Without them, the metric that "auto" would take stands in."""
    measure = study.measure
    if measure.metric == "log_loss" and model.blueprint.gives != "probabilities":
        measure = Measure(suited_metric(study.data, study.positive), study.positive)
    recall = study.settings.evaluation.target_recall if measure.metric == "cost" else None
    return Criterion(measure, len(study.data.labels), recall)


async def _unless_unfit(candidate: Candidate, work: Awaitable[Result]) -> Result | LeftOut:
    try:
        return await work
    except FitFailed as error:
        return LeftOut(candidate, str(error))
