"""The one model that the Evaluation lessons study, and that templates quote as `binary`."""

from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import BinaryResult, Failure, ModelResult
from vaultgen.notes.context import Context


async def studied_binary(context: Context) -> BinaryResult:
    """The studied model on the positive class against the rest. It always has scores.

    It is the model that the settings choose or, if that fails or gives no scores, the next best.
    """
    evaluation = context.evaluation

    async def usable(model: Model | None) -> BinaryResult | None:
        result = model and await evaluation.binary(model)
        return result if isinstance(result, BinaryResult) and result.curve else None

    name = context.settings.evaluation.model
    named = next((model for model in evaluation.models if model.name == name), None)
    usual = evaluation.of_kind("SGDClassifier") if context.about.built_in else None
    if result := await usable(named or usual):
        return result
    for ranked in (await evaluation.ranking()).results:
        if ranked.model.learns and (result := await usable(ranked.model)):
            return result
    spec = evaluation.spec("sklearn.linear_model.SGDClassifier", loss="hinge")
    result = await usable(await evaluation.extra_model("a linear SGD classifier", spec))
    assert result, "it can be fitted wherever a positive class can be chosen"
    return result


async def studied_result(context: Context) -> ModelResult:
    """The studied model's results on all classes."""
    evaluation = context.evaluation
    detector = (await studied_binary(context)).model  # Its pixels may be scaled differently.
    result = await evaluation.result(
        next((m for m in evaluation.models if m == detector), detector)
    )
    return result if isinstance(result, ModelResult) else (await evaluation.ranking()).winner


async def beside_studied(context: Context, model: Model) -> BinaryResult | Failure:
    """Another model on the same question, and on the same sample if the studied one has a cap."""
    cap = (await studied_binary(context)).model.spec.max_rows
    return await context.evaluation.binary(model.capped(cap) if cap else model)
