"""The results that a user's template or live value can quote: docs/own-notes.md lists them.

A template gets them all. A live value asks for one, so each is computed only when it is asked for.
"""

import ast
import math
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from types import SimpleNamespace as Record
from typing import Any

from markupsafe import Markup as Markdown

from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.inspection.diagnosis import importance_of
from vaultgen.evaluation.metrics.metric import Metric
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.ranking import Ranking
from vaultgen.evaluation.results import BinaryResult, Failure, ModelResult
from vaultgen.evaluation.thresholds.operating_point import operating_point
from vaultgen.evaluation.thresholds.thresholded import default_predictions
from vaultgen.evaluation.uncertainty.folds import fold_score
from vaultgen.jobs.waiting import in_order
from vaultgen.notes.context import Context
from vaultgen.notes.studied import studied_binary
from vaultgen.settings import LabelMetric, MetricName

LABEL_SCORES: tuple[LabelMetric, ...] = ("accuracy", "balanced_accuracy", "f1_macro")
AREAS: tuple[MetricName, ...] = ("roc_auc", "average_precision")
COUNTED = ("tn", "fp", "fn", "tp", "accuracy", "precision", "recall", "f1")


@dataclass(frozen=True)
class LazyRecord:
    """Values by name. Each is plain, or an async function that computes it."""

    fields: Mapping[str, Any]

    async def get(self, name: str) -> Any:
        value = self.fields[name]
        return await value() if callable(value) else value


async def all_computed(value: Any) -> Any:
    """The value with every `LazyRecord` in it replaced by a plain record."""
    if isinstance(value, LazyRecord):

        async def field(name: str) -> Any:
            return await all_computed(await value.get(name))

        computed = await in_order(*map(field, value.fields))
        return Record(**dict(zip(value.fields, computed, strict=True)))
    if isinstance(value, dict):
        return dict(zip(value, await all_computed(tuple(value.values())), strict=True))
    return await in_order(*map(all_computed, value)) if isinstance(value, tuple) else value


def vault_values(context: Context, substitute_failed: bool = False) -> LazyRecord:
    """With `substitute_failed`, a failed model has the dummy's scores, and is ranked last."""
    evaluation = context.evaluation
    models = {m.name: model_values(evaluation, m, substitute_failed) for m in evaluation.models}

    async def ranking() -> tuple[LazyRecord, ...]:
        failed = await evaluation.failures() if substitute_failed else []
        ranked: list[ModelResult | Failure] = [*(await evaluation.ranking()).results, *failed]
        return tuple(models[each.model.name] for each in ranked)

    data = Record(
        name=context.about.name,
        target=context.about.target,
        classes=context.data.classes,
        positive=evaluation.positive_name,
        features=tuple(feature.name for feature in context.data.features),
        training_rows=len(context.data.train),
        test_rows=len(context.data.test),
        folds=len(context.data.folds),
    )
    return LazyRecord(
        {
            "data": data,
            "metric": Record(name=evaluation.metric.name, title=evaluation.metric.title),
            "models": models,
            "ranking": ranking,
            "binary": binary_values(partial(studied_binary, context)),
        }
    )


def binary_values(get_result: Callable[[], Awaitable[BinaryResult]]) -> LazyRecord:
    """The values of `binary`: one class against the rest, out of fold."""

    async def read(reader: Callable[[BinaryResult], object]) -> object:
        return reader(await get_result())

    readers: dict[str, Callable[[BinaryResult], object]] = {
        "model": attrgetter("model.title"),
        "params": lambda result: _params(result.model),
        **{name: attrgetter(f"oof.counts.{name}") for name in COUNTED},
        "fold_scores": lambda result: tuple(fold.accuracy for fold in result.folds),
        "roc_auc": lambda result: result.curve and result.curve.roc_auc,
        "average_precision": lambda result: result.curve and result.curve.average_precision,
    }
    return LazyRecord({name: partial(read, reader) for name, reader in readers.items()})


def model_values(
    evaluation: Evaluation, model: Model, substitute_failed: bool = False
) -> LazyRecord:
    """The values of `models.NAME`. A model that failed has the same names, without values."""

    async def fitted() -> ModelResult | None:
        outcome = await evaluation.result(model)
        if isinstance(outcome, ModelResult):
            return outcome
        return (await evaluation.ranking()).baseline if substitute_failed else None

    async def of_result(reader: Callable[[ModelResult], object]) -> object:
        result = await fitted()
        return result and reader(result)

    async def of_ranking(reader: Callable[[Ranking, ModelResult], object], unranked: Any) -> Any:
        ranking, result = await evaluation.ranking(), await fitted()
        return reader(ranking, result) if result in ranking.compared else unranked

    async def failure() -> str:
        return "the fit failed" if isinstance(await evaluation.result(model), Failure) else ""

    async def params() -> dict[str, object]:
        outcome = await evaluation.result(model) if model.candidates else None
        return _params(outcome.model if outcome else model)

    async def threshold() -> float | None:
        result = await fitted()
        return (await operating_point(evaluation, result)).value if result else None

    async def importances() -> tuple[Record, ...]:
        return await _importances(evaluation, await fitted())

    readers: dict[str, Callable[[ModelResult], object]] = {
        "training_rows": attrgetter("fit.rows"),
        "confusion": lambda result: result.test.confusion.tolist(),
        "fold_scores": lambda result: tuple(fold.accuracy for fold in result.cv.folds),
        **{name: attrgetter(f"test.{name}") for name in LABEL_SCORES},
        **{f"cv_{name}": partial(_fold_mean, name) for name in LABEL_SCORES},
        **{name: partial(area, evaluation, name, tested=True) for name in AREAS},
        **{f"cv_{name}": partial(area, evaluation, name, tested=False) for name in AREAS},
    }
    return LazyRecord(
        {
            "name": model.name,
            "title": model.title,
            "link": Markdown(f"[[{model.title}]]"),
            "failure": failure,
            "params": params,
            **{name: partial(of_result, reader) for name, reader in readers.items()},
            "cv_score": partial(of_ranking, Ranking.score, None),
            "test_score": partial(of_ranking, Ranking.test_score, None),
            "interval": partial(of_ranking, Ranking.interval, (None, None)),
            "beats_dummy": partial(of_ranking, lambda r, own: bool(r.beats_dummy(own)), False),
            "tied": partial(of_ranking, lambda ranking, own: own in ranking.tied, False),
            "threshold": threshold,
            "importances": importances,
        }
    )


def area(
    evaluation: Evaluation, name: MetricName, result: ModelResult, *, tested: bool
) -> float | None:
    """The ROC AUC or the average precision, on the test set or as the mean over the folds."""
    answers = default_predictions(result, evaluation.data)
    metric, data = Metric(name, evaluation.positive), evaluation.data
    if tested:
        value = metric.of(data.test.y, answers.test, len(data.labels))
    else:
        value = fold_score(result.cv.data, metric, answers.folds)
    return None if math.isnan(value) else value


def _fold_mean(name: LabelMetric, result: ModelResult) -> float:
    return result.cv.mean(name)


def _params(model: Model) -> dict[str, object]:
    """Every parameter that has a plain value, whether it was chosen or is the default."""

    def value(written: str) -> object:
        try:
            return ast.literal_eval(written)
        except ValueError:  # Infinity has no literal.
            return written

    return {name: value(written) for name, written in model.info.params.items()}


async def _importances(evaluation: Evaluation, result: ModelResult | None) -> tuple[Record, ...]:
    if result is None or not result.model.learns or evaluation.data.images:
        return ()
    found = await importance_of(evaluation, result)
    return tuple(
        Record(feature=each.name, fall=each.fall, margin=each.margin, matters=bool(each.matters))
        for each in (() if isinstance(found, Failure) else found.columns)
    )
