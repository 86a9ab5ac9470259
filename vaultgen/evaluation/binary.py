"""Evaluates a model on the positive class against the rest."""

from dataclasses import replace

from vaultgen.arrays import Ints
from vaultgen.data.dataset import Dataset
from vaultgen.data.split import stratified_folds
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.metrics.scores import curve, out_of_fold
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import BinaryPredictions, BinaryResult, FoldChoice, specs_in_folds
from vaultgen.evaluation.training import final_fit, fold_fits, probed_fits
from vaultgen.jobs.run import Runner

BINARY_ROWS = 60_000


async def binary_data(
    run: Runner, data: Dataset, model: Model, positive: int, refold: bool
) -> Dataset:
    """The sample to cross-validate on. With `refold`, it is stratified by positive or not."""
    data = data.sample(min(BINARY_ROWS, model.spec.max_rows or BINARY_ROWS))
    if not refold:
        return data
    sides = (data.train.y == positive).astype(int)
    return replace(data, folds=await run(stratified_folds, sides, len(data.folds)))


async def binary_cross_validation(
    run: Runner,
    model: Model,
    data: Dataset,
    positive: int,
    choices: tuple[FoldChoice, ...],
    ranked: bool,
) -> BinaryResult:
    """Fits the model in each fold, and gathers its out-of-fold predictions and their curve.

    With `ranked`, the fits that rank the model answer the same question, and are shared.
    """
    specs = specs_in_folds(model, choices, data)
    fits = await (
        probed_fits(run, specs, data)
        if ranked
        else fold_fits(run, specs, data, _relabelled(data, positive))
    )
    parts, y = [fit.predictions for fit in fits], data.train.y
    oof = _answers(data, positive, y[data.held], out_of_fold(data.folds, parts))
    folds = (
        _answers(data, positive, y[fold.held], part).counts
        for fold, part in zip(data.folds, parts, strict=True)
    )
    line = None if oof.scores is None else await run(curve, oof.truth, oof.scores)
    own = tuple(fit.learned.threshold for fit in fits if fit.learned.threshold)
    return BinaryResult(model, data, oof, tuple(folds), line, choices, own)


async def binary_test(run: Runner, result: BinaryResult, positive: int) -> BinaryPredictions:
    """Fits the model on all of `result.data`, and predicts the test set."""
    data = result.data
    fit = await final_fit(run, result.model.spec, data, _relabelled(data, positive))
    return _answers(data, positive, data.test.y, fit.predictions)


def _relabelled(data: Dataset, positive: int) -> int | None:
    """The class to set against the rest. None for two classes, which reuse the usual fits."""
    return None if len(data.labels) == 2 else positive


def _answers(data: Dataset, positive: int, y: Ints, predictions: Predictions) -> BinaryPredictions:
    return BinaryPredictions.of(
        y == positive, predictions, positive if len(data.labels) == 2 else 1
    )
