"""The model and the threshold that decide about new rows, for `predict` and for Python."""

from typing import NamedTuple

from vaultgen.errors import InputError
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import Failure, ModelResult


class Decider(NamedTuple):
    """A model, with the values that its search chose, and the threshold for its scores."""

    model: Model
    threshold: float | None  # None where the model's own answers stand.
    cautions: list[str]  # Reasons not to rely on it.


async def choose_decider(evaluation: Evaluation, name: str | None) -> Decider:
    """The model of that name, or else the model of Findings."""
    result, cautions = await (
        _best_model(evaluation) if name is None else _named_model(evaluation, name)
    )
    return Decider(result.model, (await evaluation.thresholded(result)).threshold, cautions)


async def _best_model(evaluation: Evaluation) -> tuple[ModelResult, list[str]]:
    """The model of Findings, and any reasons not to rely on it."""
    ranking = await evaluation.ranking()
    cautions = [
        f"{f.model.title} could not be fitted. {f.reason}" for f in await evaluation.failures()
    ]
    if not ranking.results:
        remedy = "No model could be ranked. Mend the settings, or name a model with --model."
        raise InputError(" ".join([*cautions, remedy]))
    if not ranking.promising:
        cautions.append(
            "Findings recommends no model: none is shown to do better than ignoring the features."
        )
    elif ranking.lead == "none":
        cautions.append(
            "Findings calls this model the best bet, but its gain over ignoring the features "
            "could be luck."
        )
    return ranking.winner, cautions


async def _named_model(evaluation: Evaluation, name: str) -> tuple[ModelResult, list[str]]:
    result = await evaluation.result(
        next(model for model in evaluation.models if model.name == name)
    )
    if isinstance(result, Failure):
        raise InputError(f"{result.model.origin}: it could not be fitted. {result.reason}")
    return result, []
