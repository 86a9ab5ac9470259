"""The model and the threshold that decide about new rows, for `predict` and for Python."""

from dataclasses import replace
from typing import NamedTuple

from vaultgen.errors import InputError
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import Failure, ModelResult, not_fitted
from vaultgen.jobs.run import Runner
from vaultgen.loading.evaluation import load_evaluation
from vaultgen.settings import Settings
from vaultgen.sync.inputs import read_inputs
from vaultgen.sync.state import read_state


class Decider(NamedTuple):
    """A model, with the values that its search chose, and the threshold for its scores."""

    evaluation: Evaluation
    model: Model
    threshold: float | None  # None where the model's own answers stand.
    cautions: list[str]  # Reasons not to rely on it.
    stale: str | None  # Why the vault's notes may describe another model.


async def choose_decider(settings: Settings, run: Runner, name: str | None) -> Decider:
    """The model of that name, or else the model of Findings.

    A model that failed in an up-to-date build is not fitted again, unless it is named.
    """
    problems, stale = _last_build(settings)
    failed = {
        model.name: problem
        for model in settings.models
        for problem in problems
        if model.name != name and problem.startswith(not_fitted(model.title))
    }
    models = tuple(model for model in settings.models if model.name not in failed)
    evaluation = (await load_evaluation(replace(settings, models=models), run)).evaluation
    result, cautions = await (
        _best_model(evaluation, list(failed.values()))
        if name is None
        else _named_model(evaluation, name)
    )
    threshold = (await evaluation.thresholded(result)).threshold
    return Decider(evaluation, result.model, threshold, cautions, stale)


def _last_build(settings: Settings) -> tuple[tuple[str, ...], str | None]:
    """The problems of the last build if it is up to date, or else a notice that it is not."""
    remedy = "Run `vaultgen build`."
    if (state := read_state(settings.vault)) is None:
        return (), f"The vault has no finished build, so no note describes this model. {remedy}"
    old, new = state.inputs, read_inputs(settings.vault, settings)
    changes = {
        "the settings": old.settings != new.settings,
        "the data": old.data != new.data and not settings.data.built_in,
        "a model's code": old.models != new.models,
        "this version of vaultgen or its libraries": (old.code, old.libraries)
        != (new.code, new.libraries),
    }
    if newer := [what for what, changed in changes.items() if changed]:
        return (), (
            f"The notes are older than {' and '.join(newer)}, so Findings may name another model "
            f"or threshold than the one used here. {remedy}"
        )
    return state.problems, None


async def _best_model(evaluation: Evaluation, failed: list[str]) -> tuple[ModelResult, list[str]]:
    """The model of Findings, and any reasons not to rely on it."""
    ranking = await evaluation.ranking()
    cautions = failed + [failure.sentence for failure in await evaluation.failures()]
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
