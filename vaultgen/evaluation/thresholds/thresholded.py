"""A model's predictions at the threshold that costs or a target recall call for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.data.dataset import Dataset, Fold
from vaultgen.evaluation.fitting.fits import Predictions, Scored, Units
from vaultgen.evaluation.metrics.scores import out_of_fold
from vaultgen.evaluation.results import ModelResult
from vaultgen.evaluation.thresholds.choice import ThresholdGoal, decide, in_units, threshold_for
from vaultgen.jobs.run import Runner


@dataclass(frozen=True, eq=False)
class Thresholded:
    """A model's out-of-fold and test predictions, and the thresholds that gave them."""

    folds: tuple[Predictions, ...]  # Of every round.
    oof: Predictions  # The first round's, joined.
    test: Predictions
    threshold: float | None = None  # For new rows. None where the model's own answers stand.
    thresholds: tuple[float | None, ...] = ()  # Each fold's, chosen without its held rows.
    chosen_on: Predictions | None = None  # What `threshold` was chosen on. Never to score.


def as_predicted(result: ModelResult) -> Thresholded:
    """The model's predictions and scores, unchanged."""
    folds = tuple(fit.predictions for fit in result.cv.all_fits)
    return Thresholded(folds, result.cv.predictions, result.fit.predictions)


def default_predictions(result: ModelResult, data: Dataset) -> Thresholded:
    """The model's predictions at its default threshold. A dummy gets one score for all rows.

    A dummy's scores differ a little from fold to fold, which a threshold would take for a ranking.
    """
    own = as_predicted(result)
    if result.model.learns:
        return own
    *folds, oof, test = (
        replace(class_shares(data, len(each.predicted)), predicted=each.predicted)
        for each in (*own.folds, own.oof, own.test)
    )
    return Thresholded(tuple(folds), oof, test)


def class_shares(data: Dataset, rows: int) -> Predictions:
    """The prior as predictions for so many rows: the commonest class, and the classes' shares."""
    shares = data.counts / len(data.train)
    return Predictions(np.full(rows, shares.argmax()), np.tile(shares, (rows, 1)), True)


async def apply_threshold(
    run: Runner, result: ModelResult, data: Dataset, positive: int, goal: ThresholdGoal
) -> Thresholded:
    """Chooses a threshold for each fold and one for new rows, and predicts with them."""
    cv, own = result.cv, default_predictions(result, data)
    if not (goal.costs or goal.target_recall) or own.oof.scores is None:
        return own
    # The threshold for new rows must suit the final model's parameters, and its units.
    like_final = result.search.best.cv if result.search else cv
    basis = own.oof
    if result.model.learns:
        basis = joined_in_units(
            cv.data.folds, [fit.scored for fit in like_final.fits], result.fit.units
        )
    final = await run(threshold_for, cv.truth, basis, positive, goal)
    chosen: list[float | None] = [final] * len(own.folds)
    if result.model.learns:
        rounds = [(each.data.folds, [fit.scored for fit in each.fits]) for each in cv.rounds]
        chosen = await run(fold_thresholds, cv.data.train.y, rounds, positive, goal)
    folds = tuple(decide(part, positive, at) for part, at in zip(own.folds, chosen, strict=True))
    oof = out_of_fold(cv.data.folds, folds[: len(cv.fits)])
    return Thresholded(folds, oof, decide(own.test, positive, final), final, tuple(chosen), basis)


def fold_thresholds(
    y: Ints,
    rounds: Sequence[tuple[Sequence[Fold], Sequence[Scored]]],
    positive: int,
    goal: ThresholdGoal,
) -> list[float | None]:
    """Each fold's threshold, chosen on the out-of-fold scores of the rest of its round."""
    chosen = []
    for folds, scored in rounds:
        held = np.sort(np.concatenate([fold.held for fold in folds]))
        for fold, (_, units) in zip(folds, scored, strict=True):
            given, others = joined_in_units(folds, scored, units), ~np.isin(held, fold.held)
            chosen.append(threshold_for(y[held[others]], given.take(others), positive, goal))
    return chosen


def joined_in_units(
    folds: Sequence[Fold], scored: Sequence[Scored], units: Units | None
) -> Predictions:
    """One round's out-of-fold predictions, with any decision scores in these units."""
    return out_of_fold(folds, [in_units(*each, units) for each in scored])
