"""The models of the settings, made ready to train."""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from itertools import product
from typing import Any

from vaultgen.data.dataset import Dataset
from vaultgen.data.names import no_class
from vaultgen.environment.libraries import editable_files
from vaultgen.errors import InputError
from vaultgen.evaluation.fitting.spec import BadModel, EstimatorSpec, Weights, describe_estimator
from vaultgen.evaluation.models import Candidate, Model
from vaultgen.jobs.code import hashed, source_hash
from vaultgen.jobs.run import Runner
from vaultgen.jobs.scheduler import subject
from vaultgen.jobs.waiting import in_order
from vaultgen.settings import SETTINGS_FILE, LessonSettings, ModelSettings, Settings


async def checked_model(
    model: ModelSettings, settings: Settings, data: Dataset, run: Runner
) -> Model:
    """The `Model` of a `[models.NAME]` table. Raises InputError for a fault that needs no fit."""
    subject.set(model.title)
    wording = wording_of(model, settings)

    async def candidate(values: dict[str, Any]) -> Candidate:
        spec = spec_for(replace(model, params={**model.params, **values}), settings, data)
        try:
            info = await run(describe_estimator, spec, settings.seed, wording)
        except BadModel as error:
            raise bad_model(settings, model.name, error) from None
        return Candidate({name: as_toml(value) for name, value in values.items()}, spec, info)

    candidates = await in_order(*map(candidate, _combinations(model.search)))
    first = candidates[0]
    for other in (each for each in candidates if each.info.output != first.info.output):
        fault = (
            f"in `search`, the model gives {first.info.output} with {first.label}, but "
            f"{other.info.output} with {other.label}. One threshold cannot serve both, so "
            "declare a model for each."
        )
        raise bad_model(settings, model.name, fault)
    searched = candidates if model.search else ()
    origin = _origin(settings, model.name)
    made = Model(
        model.name, model.title, first.spec, first.info, candidates=searched, origin=origin
    )
    # What a search chose on one scale would not suit another.
    automatic = first.spec.scale == "unit" and not searched
    return replace(made, unscaled_in_binary=automatic and made.kind == "SGDClassifier")


def _combinations(search: Mapping[str, list[Any]]) -> list[dict[str, Any]]:
    """The grid of a search, with the last parameter changing fastest. No search gives `[{}]`."""
    # By spelling, since 1 and 1.0 are equal and yet mean different things to some parameters.
    distinct = ({repr(value): value for value in values}.values() for values in search.values())
    return [dict(zip(search, values, strict=True)) for values in product(*distinct)]


def as_toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{as_toml(k)} = {as_toml(v)}" for k, v in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)


def spec_for(model: ModelSettings, settings: Settings, data: Dataset) -> EstimatorSpec:
    """The spec that a `[models.NAME]` table describes, for these data."""
    class_name = model.estimator.rpartition(".")[2]
    scale = data.preprocessing.chosen_scale(class_name, bool(model.scale))
    if not model.preprocess:
        scale = "raw"
    elif model.scale == "auto":
        scale = data.preprocessing.automatic_scale(class_name)
    file = settings.path(model.file) if model.file else None
    if file and not file.is_file():
        raise bad_model(
            settings, model.name, f"there is no file {file}. Paths are relative to the vault."
        )
    # A cap that does not bite is no cap, so changing it refits nothing.
    cap = model.max_rows if model.max_rows and model.max_rows < len(data.train) else None
    params = dict(sorted(model.params.items()))
    spec = EstimatorSpec(model.estimator, params, scale, cap, code_of(model, settings), file)
    labels = dict(zip(data.spellings + data.classes, data.labels.tolist() * 2, strict=True))

    def by_label(weights: Weights) -> Weights:
        """The weights keyed by label. TOML's keys are always text, and labels need not be."""
        for name in sorted(weights.keys() - labels.keys()):
            fault = f"`class_weight` names {name!r}, which {no_class(name, labels)}"
            raise bad_model(settings, model.name, fault)
        if len({labels[name] for name in weights}) < len(weights):
            fault = "`class_weight` names one class twice, by its label and by its name."
            raise bad_model(settings, model.name, fault)
        return {labels[name]: weight for name, weight in weights.items()}

    return spec.reweighted(by_label)


def bad_model(settings: Settings, name: str, fault: object) -> InputError:
    """An error that names the settings file and the model's table."""
    return InputError(f"{_origin(settings, name)}: {fault}")


def _origin(settings: Settings, name: str) -> str:
    return f"{settings.vault / SETTINGS_FILE}, [models.{name}]"


def code_of(
    model: ModelSettings | LessonSettings,
    settings: Settings,
    read: Callable[[bytes], str] = source_hash,
) -> str:
    """A hash of the code behind a lesson, or a model that does not come from scikit-learn alone."""
    pieces = [read(file.read_bytes()) for file in settings.files_of(model)]
    pieces += [each for package in settings.packages_of(model) for each in _identity(package, read)]
    return hashed(*pieces) if pieces else ""


def wording_of(model: ModelSettings, settings: Settings) -> str:
    """Like `code_of`, but docstrings and comments count too."""
    return code_of(model, settings, repr)


def _identity(package: str, read: Callable[[bytes], str]) -> list[str]:
    """An installed library's version or, for code that is being worked on, its source."""
    from importlib import metadata

    if files := editable_files(package):
        return [read(file.read_bytes()) for file in files]
    names = metadata.packages_distributions().get(package, [])
    return [metadata.version(name) for name in sorted(names)]
