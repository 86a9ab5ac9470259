"""The models of a block: each that `model` names, with `params`, for each value in `vary`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from vaultgen.blocks.spec import BlockSpec
from vaultgen.data.dataset import Dataset
from vaultgen.errors import InputError, did_you_mean
from vaultgen.evaluation.fitting.spec import classifier_paths
from vaultgen.evaluation.parameter_names import parameter_hint
from vaultgen.jobs.run import Runner
from vaultgen.loading.models import checked_model
from vaultgen.settings import ModelSettings, Settings
from vaultgen.settings.config import default_models


async def block_models(
    kinds: Sequence[ModelSettings], spec: BlockSpec, settings: Settings, data: Dataset, run: Runner
) -> tuple[ModelSettings, ...]:
    """Of several kinds of model, each takes the parameters that it has."""
    given = {*spec.params, *spec.vary} - {"scale"}
    takes = [given for _ in kinds]
    if len(kinds) > 1 and given:
        checked = [await checked_model(kind, settings, data, run) for kind in kinds]
        takes = [given & model.info.params.keys() for model in checked]
        for name in sorted(given.difference(*takes)):
            hint = parameter_hint(name, (each for model in checked for each in model.info.params))
            raise InputError(f"None of these models has a parameter `{name}`. {hint}")

    models: list[ModelSettings] = []
    for kind, own in zip(kinds, takes, strict=True):
        params = {name: value for name, value in spec.params.items() if name not in given - own}
        vary = {name: values for name, values in spec.vary.items() if name not in given - own}
        kind = kind if spec.scale is None else replace(kind, scale=spec.scale)
        for values in product(*vary.values()):
            varied = dict(zip(vary, values, strict=True))
            named = [kind.title] * (len(kinds) > 1 or not varied)
            title = ", ".join([*named, *(f"{name} = {value}" for name, value in varied.items())])
            models.append(_with(kind, params | varied, title, len(models)))
    return tuple(models)


def _with(kind: ModelSettings, params: dict[str, Any], title: str, number: int) -> ModelSettings:
    scale = params.pop("scale", kind.scale)
    return replace(
        kind,
        name=f"{kind.name}-{number}" if number else kind.name,
        title=title,
        params={**kind.params, **params},
        scale=scale,
        search={name: values for name, values in kind.search.items() if name not in params},
    )


async def named_model(name: str, settings: Settings, run: Runner) -> ModelSettings:
    """A model of the settings, or a classifier of scikit-learn's. A note can name no other code."""
    declared = {model.name: model for model in settings.models}
    if name in declared:
        return declared[name]
    classes = await run(classifier_paths)
    if name in classes:
        usual = {
            model["estimator"]: model["title"] for model in default_models(table=True).values()
        }
        return ModelSettings(name, usual.get(classes[name], name), classes[name])
    hint = did_you_mean(name.partition("(")[0].rpartition(".")[2], [*declared, *classes])
    if not hint.endswith("?"):
        hint = (
            f"Choose from `{'`, `'.join(declared)}`, or name a classifier of scikit-learn, "
            "such as `DecisionTreeClassifier`."
        )
    aside = " Its parameters go in `params: {…}`." * ("(" in name)
    raise InputError(f"There is no model `{name}`. {hint}{aside}")
