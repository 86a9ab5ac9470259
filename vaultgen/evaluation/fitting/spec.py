"""Builds an unfitted scikit-learn pipeline from an `EstimatorSpec`."""

import importlib
import inspect
import traceback
import warnings
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any, Literal

import numpy as np

from vaultgen.data.dataset import Dataset
from vaultgen.data.preprocessing import STANDARDISING, Scale
from vaultgen.errors import did_you_mean
from vaultgen.evaluation.fitting.labels import by_label, from_scikit_learn, needs_adapter, parts
from vaultgen.evaluation.fitting.model_files import run_file
from vaultgen.evaluation.parameter_names import parameter_hint

_BOOSTERS = ("lightgbm", "xgboost")

Weights = dict[Any, float]
Output = Literal["probabilities", "decision scores", "only labels"]


class BadModel(Exception):
    """The model cannot be imported, or a parameter is unknown or invalid."""


@dataclass(frozen=True)
class EstimatorSpec:
    """An estimator's import path, parameters and preprocessing, as plain values.

    It holds all that a fit depends on besides the data, so it can key the cache.
    """

    keyed_as = "a model's parameters or code"

    estimator: str
    params: Mapping[str, Any] = field(default_factory=dict)
    scale: Scale = "none"
    max_rows: int | None = None
    code: str = ""  # A hash of the estimator's code, where that is not scikit-learn's.
    file: Path | None = field(default=None, compare=False)
    # Where one class is set against the rest: the labels that there were, and that class's.
    against_rest: tuple[tuple[Any, ...], Any] | None = None

    @property
    def standardises(self) -> bool:
        return self.scale in STANDARDISING

    @property
    def class_name(self) -> str:
        return self.estimator.replace(":", ".").rpartition(".")[2]

    def reweighted(self, change: Callable[[Weights], Weights]) -> "EstimatorSpec":
        """A copy with `change` applied to each `class_weight` that is a dict."""
        params = dict(self.params)
        for key, value in params.items():
            if key.endswith("class_weight") and isinstance(value, dict):
                params[key] = change(value)
        return replace(self, params=params)


@dataclass(frozen=True)
class EstimatorInfo:
    """What notes say of an estimator, and the Python that builds it."""

    class_name: str
    imports: tuple[str, ...]
    expression: str
    params: Mapping[str, str]  # Every plain parameter, as Python writes it.
    chosen: tuple[str, ...]  # Those that the settings or the seed set.
    summary: str  # The first sentence of the estimator's own documentation.
    steps: tuple[str, ...]  # The classes of a pipeline's steps.
    needs_adapter: bool  # Whether it must pass through `by_label`.
    output: Output


def pipeline(spec: EstimatorSpec, data: Dataset) -> Any:
    """The unfitted pipeline: preprocessing, then the estimator."""
    from sklearn.pipeline import Pipeline

    model, _ = _estimator(spec, data.seed)
    labels, positive = spec.against_rest or (data.labels.tolist(), None)
    model = by_label(model, labels, positive)
    return Pipeline([("prepare", data.preprocessing.transformer(spec.scale)), ("model", model)])


def describe_estimator(spec: EstimatorSpec, seed: int, wording: str = "") -> EstimatorInfo:
    """Builds the estimator and describes it. Raises BadModel for a fault that needs no fit.

    `wording` only keys the job: the summary quotes a docstring, which `spec.code` leaves out.
    """
    model, chosen = _estimator(spec, seed)
    for part in parts(model):
        _check_values(part)
        _refuse_frozen(part)
    imports, expression = _source(spec, chosen)
    summary = " ".join((type(model).__doc__ or "").strip().split("\n\n")[0].split())
    steps = tuple(type(step).__name__ for _, step in getattr(model, "steps", ()))
    name, plain, adapted = type(model).__name__, plain_params(model), needs_adapter(model)
    return EstimatorInfo(
        name, imports, expression, plain, tuple(chosen), summary, steps, adapted, _output(model)
    )


def _output(model: Any) -> Output:
    if hasattr(model, "predict_proba"):
        return "probabilities"
    return "decision scores" if hasattr(model, "decision_function") else "only labels"


def classifier_paths() -> dict[str, str]:
    """The import path of each of scikit-learn's classifiers, by the name of its class."""
    from sklearn.utils import all_estimators

    found = all_estimators(type_filter="classifier")
    return {name: f"sklearn.{kind.__module__.split('.')[1]}.{name}" for name, kind in found}


def plain_params(model: Any) -> dict[str, str]:
    """The parameters that hold plain values, as Python writes them."""
    params = model.get_params().items()
    values = {name: v.item() if isinstance(v, np.generic) else v for name, v in params}
    return {name: repr(value) for name, value in values.items() if _is_plain(value)}


def is_invalid_parameter(error: BaseException) -> bool:
    """Whether it is scikit-learn's InvalidParameterError, whose class is private."""
    return isinstance(error, ValueError) and isinstance(error, TypeError)


def _check_values(part: Any) -> None:
    """Raises BadModel for an invalid parameter value.

    scikit-learn's `fit` checks the parameters before the data, so it is called without any. A part
    that could run the user's code is left to its first real fit.
    """
    from sklearn.base import clone

    if not from_scikit_learn(type(part).fit) or len(parts(part)) > 1:
        return
    try:
        with warnings.catch_warnings(action="ignore"):
            clone(part).fit(None, None)
    except Exception as error:
        if is_invalid_parameter(error) and f" of {type(part).__name__} " in str(error):
            raise BadModel(str(error)) from None


def _refuse_frozen(part: Any) -> None:
    """Raises BadModel for a classifier that ignores `fit`. A frozen transformer may pass."""
    from sklearn.base import is_classifier

    if type(part).__name__ == "FrozenEstimator" and is_classifier(part):
        raise BadModel(
            "a FrozenEstimator is not trained again, so it may have seen the rows that would score "
            "it. Name the unfitted model. To judge a finished one, save its answers for new rows, "
            "and give that file to `predictions` in a `vaultgen` block."
        )


def _is_plain(value: object) -> bool:
    if isinstance(value, dict):
        return _is_plain(list(value.values()))
    if isinstance(value, list | tuple):
        return all(map(_is_plain, value))
    return value is None or (isinstance(value, str | int | float) and value == value)


def _source(spec: EstimatorSpec, chosen: Mapping[str, Any]) -> tuple[tuple[str, ...], str]:
    """The import lines and the expression that build the estimator."""
    name, target = spec.class_name, _target(spec)
    place = spec.estimator[: -len(name) - 1]
    module = place.removesuffix(".py")
    if spec.file is None or module.isidentifier():
        imports: tuple[str, ...] = (f"from {module} import {name}",)
    else:
        folder = Path(place).parent.as_posix()
        imports = ("import runpy", "import sys", f"sys.path.insert(0, {folder!r})")
        name = f"runpy.run_path({place!r})[{name!r}]"

    def spelled(params: Mapping[str, Any]) -> str:
        return ", ".join(f"{key}={_literal(value)}" for key, value in params.items())

    direct = {key: value for key, value in chosen.items() if _takes(target, key)}
    later = {key: value for key, value in chosen.items() if key not in direct}
    made = name if _is_instance(target) else f"{name}({spelled(direct)})"
    return imports, f"{made}.set_params({spelled(later)})" if later else made


def _literal(value: object) -> str:
    simple = isinstance(value, str) and value.isidentifier()
    return f'"{value}"' if simple else repr(value)


def _is_instance(target: object) -> bool:
    return hasattr(target, "fit") and not isinstance(target, type)


def _takes(target: Any, parameter: str) -> bool:
    if _is_instance(target) or "__" in parameter:
        return False
    known = inspect.signature(target).parameters
    open_ended = any(each.kind is each.VAR_KEYWORD for each in known.values())
    return parameter in known or (open_ended and isinstance(target, type))


def _estimator(spec: EstimatorSpec, seed: int) -> tuple[Any, dict[str, Any]]:
    """A fresh estimator, and the parameters that were set on it."""
    from sklearn.base import clone, is_regressor

    target, chosen = _target(spec), dict(spec.params)
    if not callable(target) and not _is_instance(target):
        raise BadModel(f"{spec.estimator} is not an estimator, a class or a function.")
    direct = {key: value for key, value in chosen.items() if _takes(target, key)}
    try:
        model = clone(target) if _is_instance(target) else target(**direct)
    except Exception as error:
        raise BadModel(f"{spec.estimator} cannot be created: {error}") from None
    tagged = hasattr(model, "__sklearn_tags__")
    if not all(hasattr(model, name) for name in ("fit", "predict", "get_params")) or (
        tagged and is_regressor(model)
    ):
        raise BadModel(
            f"{spec.estimator} is not a classifier. Name one that follows scikit-learn's "
            "interface, with `fit`, `predict` and `get_params`."
        )
    known = model.get_params()
    unknown = chosen.keys() - direct.keys() - known.keys()
    if type(model).__module__.partition(".")[0] in _BOOSTERS:
        # They accept any name, and have many that they do not list, so only a near miss is refused.
        known = type(model)().get_params()
        unknown |= {k for k in direct if k not in known and get_close_matches(k, known, cutoff=0.9)}
    for key in sorted(unknown):
        raise BadModel(
            f"{type(model).__name__} has no parameter `{key}`. {parameter_hint(key, known)}"
        )
    chosen |= {key: value for key, value in _defaults(model, seed).items() if key not in chosen}
    if later := {key: value for key, value in chosen.items() if key not in direct}:
        model.set_params(**later)
    return model, chosen


def _defaults(model: Any, seed: int) -> dict[str, Any]:
    """The parameters that make a fit repeatable and single-threaded, where the user set none."""
    known, found = model.get_params(), dict[str, Any]()
    for key, value in known.items():
        path, _, name = key.rpartition("__")
        library = type(known.get(path, model)).__module__.partition(".")[0]
        if name == "random_state" and value is None:
            found[key] = seed
        elif name == "n_jobs" and value is None and library in _BOOSTERS:
            found[key] = 1  # To them, None means every core.
        prefix = key.removesuffix(name)
        if library == "lightgbm" and not {f"{prefix}verbose", f"{prefix}verbosity"} & known.keys():
            found[f"{prefix}verbose"] = -1  # It would print a line for each tree.
    return found


def _target(spec: EstimatorSpec) -> Any:
    """Imports the class, function or instance that the spec names."""
    name = spec.class_name
    place = spec.estimator[: -len(name) - 1]
    if not place:
        raise BadModel(
            f"{spec.estimator!r} is not a full import path. Write it as "
            '"sklearn.tree.DecisionTreeClassifier" or "my_models.py:pipeline".'
        )
    try:
        module = run_file(spec.file, spec.code) if spec.file else importlib.import_module(place)
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {f.lineno}," for f in frames if f.filename == str(spec.file)]
        where = place + "".join(lines[-1:])
        raise BadModel(f"{where} cannot be imported. {type(error).__name__}: {error}") from None
    if not hasattr(module, name):
        public = [each for each in dir(module) if not each.startswith("_")]
        raise BadModel(f"{place} has no `{name}`. {did_you_mean(name, public)}")
    return getattr(module, name)
