"""The positive class against the rest, which is the problem that Evaluation/ studies."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from vaultgen.arrays import Ints
from vaultgen.data.split import stratified_folds
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.metrics.scores import curve, out_of_fold
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import Answers, BinaryResult, recipes_in_folds

if TYPE_CHECKING:
    from vaultgen.evaluation.core import Study

BINARY_ROWS = 60_000


async def binary_result(study: Study, model: Model) -> BinaryResult:
    if _relabelled(study) is not None:
        model = model.as_detector()
    data = study.data.sample(min(BINARY_ROWS, model.recipe.max_rows or BINARY_ROWS))
    if study.refolds_binary:
        sides = (data.train.y == study.positive).astype(int)
        data = replace(data, folds=await study.run(stratified_folds, sides, len(data.folds)))
    choices = await study.choices(model, data)
    fits = await study.fold_fits(recipes_in_folds(model, choices, data), data, _relabelled(study))
    parts, y = [fit.predictions for fit in fits], data.train.y
    oof = _answers(study, y[data.held], out_of_fold(data.folds, parts))
    folds = (
        _answers(study, y[fold.held], part).counts
        for fold, part in zip(data.folds, parts, strict=True)
    )
    line = None if oof.scores is None else await study.run(curve, oof.truth, oof.scores)
    own = tuple(fit.learned.threshold for fit in fits if fit.learned.threshold)
    return BinaryResult(await study.settled(model), data, oof, tuple(folds), line, choices, own)


async def binary_test(study: Study, result: BinaryResult) -> Answers:
    fit = await study.final_fit(result.model.recipe, result.data, _relabelled(study))
    return _answers(study, study.data.test.y, fit.predictions)


async def studied_binary(study: Study) -> BinaryResult:
    """The model that the settings choose or, if it fails or gives no scores, the next best."""

    async def usable(model: Model | None) -> BinaryResult | None:
        result = model and await study.binary_of(model)
        return result if isinstance(result, BinaryResult) and result.curve else None

    chosen = next((m for m in study.models if m.name == study.settings.evaluation.model), None)
    if result := await usable(
        chosen or (study.of_kind("SGDClassifier") if study.about.built_in else None)
    ):
        return result
    for ranked in (await study.ranking()).results:
        if ranked.model.learns and (result := await usable(ranked.model)):
            return result
    recipe = study.recipe("sklearn.linear_model.SGDClassifier", loss="hinge")
    return await binary_result(study, await study.fixed("a linear SGD classifier", recipe))


def _relabelled(study: Study) -> int | None:
    """Two classes are a binary problem already, so their own fits serve."""
    return None if len(study.data.labels) == 2 else study.positive


def _answers(study: Study, y: Ints, predictions: Predictions) -> Answers:
    column = study.positive if _relabelled(study) is None else 1
    return Answers.of(y == study.positive, predictions, column)
