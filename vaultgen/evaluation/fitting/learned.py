"""Reads the fitted attributes of a pipeline, and what its searches and thresholds chose."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from vaultgen.arrays import Array, Floats
from vaultgen.data.dataset import Dataset, Subset
from vaultgen.data.preprocessing import ModelInput
from vaultgen.evaluation.fitting.labels import without_adapter
from vaultgen.evaluation.fitting.spec import plain_params


@dataclass(frozen=True)
class ModelThreshold:
    """The threshold of a scikit-learn wrapper: it predicts `positive` from `value` up."""

    value: float
    positive: int  # A position in `Dataset.labels`.
    probability: bool  # Whether it applies to probabilities or to decision scores.
    tuned: bool  # Whether the fit chose it, or the user did.


@dataclass(frozen=True)
class Learned:
    """What the innermost estimator exposes after fitting. Weights apply to its inputs."""

    sources: tuple[ModelInput, ...]
    weights: Floats | None
    importances: Floats | None
    support_vectors: int | None
    class_name: str
    params: dict[str, str]  # Its plain parameters, as Python writes them.
    chosen: dict[str, str]  # What searches picked, under the names that their grids use.
    threshold: ModelThreshold | None

    @property
    def inputs(self) -> tuple[str, ...]:
        return tuple(source.name for source in self.sources)


def learned(model: Any, data: Dataset, train: Subset) -> Learned:
    """What a fitted pipeline learned, read from the estimator inside all of its wrappers."""
    from sklearn.model_selection import FixedThresholdClassifier, TunedThresholdClassifierCV
    from sklearn.pipeline import Pipeline

    declared, before = model[-1], [model[0]]
    sources, chosen, threshold = data.preprocessing.model_inputs(model[0]), dict[str, str](), None
    while True:
        part = without_adapter(declared)
        if hasattr(part, "best_estimator_"):
            picked = getattr(part, "best_params_", {})
            chosen |= {key: _written(value) for key, value in picked.items()}
            declared = part.best_estimator_
        elif isinstance(part, FixedThresholdClassifier | TunedThresholdClassifierCV):
            # An outer threshold overrules an inner one.
            threshold = threshold or _threshold(part, before, data, train)
            declared = part.estimator_
        elif isinstance(part, Pipeline):
            for _, step in part.steps[:-1]:
                if hasattr(step, "transform"):
                    before.append(step)
                    sources = _after(step, sources)
            declared = part[-1]
        else:
            break

    def attribute(name: str) -> Array | None:
        value = getattr(part, name, None)
        return np.array(value) if isinstance(value, np.ndarray | int) else None

    def by_input(name: str) -> Floats | None:
        value = attribute(name)
        fitting = value is not None and value.shape[-1:] == (len(sources),)
        return value if fitting else None

    support = attribute("n_support_")
    return Learned(
        sources,
        by_input("coef_"),
        by_input("feature_importances_"),
        None if support is None else int(support.sum()),
        type(part).__name__,
        plain_params(declared),
        chosen,
        threshold,
    )


def _written(value: object) -> str:
    """The value's `repr`, or its name where that would hold a memory address."""
    value = value.item() if isinstance(value, np.generic) else value
    text = " ".join(repr(value).split())
    return getattr(value, "__name__", type(value).__name__) if " at 0x" in text else text


def _after(step: Any, sources: tuple[ModelInput, ...]) -> tuple[ModelInput, ...]:
    """The inputs that a step of the user's own pipeline hands on; none if it does not say."""
    from sklearn.preprocessing import MaxAbsScaler, MinMaxScaler, RobustScaler, StandardScaler

    if sources and isinstance(step, StandardScaler | RobustScaler | MaxAbsScaler | MinMaxScaler):
        scales = np.ones(len(sources)) if step.scale_ is None else step.scale_
        scales = 1 / scales if isinstance(step, MinMaxScaler) else scales
        pairs = zip(sources, scales.tolist(), strict=True)
        return tuple(replace(source, scale=source.scale * scale) for source, scale in pairs)
    if sources and hasattr(step, "get_support"):
        return tuple(sources[at] for at in step.get_support(indices=True))
    try:
        count = len(step.get_feature_names_out())
    except (AttributeError, TypeError, ValueError):
        return ()
    # The step's own names could hold a rare value of a column, which nothing would then hide.
    return tuple(ModelInput(f"{type(step).__name__} {at + 1}") for at in range(count))


def _threshold(wrapper: Any, before: list[Any], data: Dataset, train: Subset) -> ModelThreshold:
    method = wrapper.response_method
    probability = hasattr(wrapper, "predict_proba") and method != "decision_function"
    tuned, classes = hasattr(wrapper, "best_threshold_"), list(wrapper.classes_)
    if tuned:
        value = wrapper.best_threshold_
        # Its scorer keeps the positive class to itself, so the answers must tell.
        X = data.inputs(train.X)
        for step in before:
            X = step.transform(X)
        second = wrapper.predict_proba(X)[:, 1] if probability else wrapper.decision_function(X)
        side = int(np.array_equal(wrapper.predict(X) == classes[1], second >= value))
    else:
        usual = 0.5 if probability else 0.0
        value = usual if wrapper.threshold == "auto" else wrapper.threshold
        side = 1 if wrapper.pos_label is None else classes.index(wrapper.pos_label)
    return ModelThreshold(float(value), int(np.unique(train.y)[side]), probability, tuned)
