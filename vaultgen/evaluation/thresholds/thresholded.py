"""A model's predictions at the threshold that costs or a target recall call for."""

import asyncio
from dataclasses import dataclass, replace

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.metrics.scores import out_of_fold
from vaultgen.evaluation.results import Failure, ModelResult
from vaultgen.evaluation.thresholds.choice import ThresholdGoal, choose_threshold, decide
from vaultgen.evaluation.thresholds.units import in_units_of_fit
from vaultgen.evaluation.training import attempt, fit_seconds
from vaultgen.evaluation.tuning.nested import inner_predictions
from vaultgen.jobs.run import Runner


@dataclass(frozen=True, eq=False)
class Thresholded:
    """A model's out-of-fold and test predictions, and the thresholds that gave them."""

    oof: Predictions
    test: Predictions
    threshold: float | None = None  # For new rows. None where the model's own answers stand.
    thresholds: tuple[float | None, ...] = ()  # Each fold's, chosen without its held rows.
    chosen_on: Predictions | None = None  # What `threshold` was chosen on. Never to score.


def as_predicted(result: ModelResult) -> Thresholded:
    """The model's predictions and scores, unchanged."""
    return Thresholded(result.cv.predictions, result.fit.predictions)


def default_predictions(result: ModelResult, data: Dataset) -> Thresholded:
    """The model's predictions at its default threshold. A dummy gets one score for all rows.

    A dummy's scores differ a little from fold to fold, which ROC AUC would take for a ranking.
    """
    if result.model.learns:
        return as_predicted(result)
    oof, test = (
        replace(class_shares(data, len(each.predicted)), predicted=each.predicted)
        for each in (result.cv.predictions, result.fit.predictions)
    )
    return Thresholded(oof, test)


def class_shares(data: Dataset, rows: int) -> Predictions:
    """The prior as predictions for so many rows: the commonest class, and the classes' shares."""
    shares = data.counts / len(data.train)
    return Predictions(np.full(rows, shares.argmax()), np.tile(shares, (rows, 1)), True)


async def apply_threshold(
    run: Runner, result: ModelResult, data: Dataset, positive: int, goal: ThresholdGoal
) -> Thresholded:
    """Chooses a threshold inside each fold and one for new rows, and predicts with them."""
    cv, own = result.cv, default_predictions(result, data)
    if not (goal.costs or goal.target_recall) or own.oof.scores is None:
        return own

    async def threshold(truth: Ints, answers: Predictions) -> float | None:
        wanted = truth == positive
        if answers.scores is None or wanted.all() or not wanted.any():
            return None
        scores = answers.scores[:, positive]
        return await run(choose_threshold, wanted, scores, answers.probabilities, goal)

    async def in_fold(number: int) -> float | None:
        spec, rows = cv.specs[number], len(cv.data.folds[number].train)
        seconds = 2 * fit_seconds(spec, cv.data, rows)
        work = run(inner_predictions, cv.data, spec, number, seconds=seconds)
        inner = await attempt(result.model, work)
        return None if inner is None or isinstance(inner, Failure) else await threshold(*inner)

    basis = await _like_the_final_fit(run, result, data) if result.model.learns else own.oof
    final = await threshold(cv.truth, basis)
    test = decide(own.test, positive, final)
    if not result.model.learns:
        return Thresholded(decide(own.oof, positive, final), test, final, chosen_on=basis)
    thresholds = await asyncio.gather(*map(in_fold, range(len(cv.fits))))
    parts = [
        decide(fit.predictions, positive, each)
        for fit, each in zip(cv.fits, thresholds, strict=True)
    ]
    return Thresholded(out_of_fold(cv.data.folds, parts), test, final, tuple(thresholds), basis)


async def _like_the_final_fit(run: Runner, result: ModelResult, data: Dataset) -> Predictions:
    """Out-of-fold scores with the final model's parameters, and in the units of its scores."""
    cv, spec = result.search.best.cv if result.search else result.cv, result.model.spec
    if cv.predictions.probabilities:
        return cv.predictions
    seconds = 3 * fit_seconds(spec, data, len(data.train))
    answers = await attempt(
        result.model, run(in_units_of_fit, cv.data, spec, data, seconds=seconds)
    )
    return cv.predictions if isinstance(answers, Failure) else answers
