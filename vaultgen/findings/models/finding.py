"""One note for each model of the settings: its lesson, with a short report on its fit."""

import asyncio
from dataclasses import replace
from functools import partial

from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import Failure, ModelResult
from vaultgen.evaluation.training import attempt
from vaultgen.notes.context import Context
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft
from vaultgen.notes.public_plots import NO_RESULT
from vaultgen.notes.topic import Finding, Topic
from vaultgen.notes.worked import n, worked
from vaultgen.settings.params import param_properties

from .report import report_on

ANY_ESTIMATOR = "*"
_PROPERTIES = (
    *("accuracy", "cv_accuracy", "cv_balanced_accuracy", "cv_f1_macro", "f1_macro"),
    *("training_rows", "cv_score", "test_score"),  # The last two are by the ranking's metric.
)


def note_on(model: Model, lesson: Topic, evaluation: Evaluation) -> Topic:
    """The topic of a model's note. The first of a kind has its lesson's card on the Canvas."""
    topic = replace(lesson, title=model.title, make_draft=partial(_draft, model, lesson))
    first = evaluation.of_kind(model.kind) is model
    return topic if first else replace(topic, card=None, edges_in={}, edges_out={})


async def _draft(model: Model, lesson: Topic, context: Context) -> Draft:
    """The lesson with the model's report. It stays if the fit fails, and so do users' edits."""
    evaluation = context.evaluation
    outcome, first = await evaluation.result(model), evaluation.of_kind(model.kind) is model
    declared = next(each for each in context.settings.models if each.name == model.name)
    own, taught = await (
        asyncio.gather(_no_results(outcome), _after_failure(model, lesson, context))
        if isinstance(outcome, Failure)
        else asyncio.gather(_results(context, outcome), lesson.make_draft(context, outcome))
    )
    return replace(
        taught,
        values={**taught.values, **own.values, "model": outcome.model, "first": first},
        figures={**taught.figures, **own.figures},
        results={**own.results, **taught.results},
        properties={
            "estimator": model.spec.estimator,
            **param_properties(declared),
            **own.properties,
        },
        verdicts={**taught.verdicts, **own.verdicts},
        id=f"model/{model.name}",
        figure_prefix=f"model-{model.name}-",
    )


async def _no_results(failure: Failure) -> Draft:
    """The report of a failed fit. Its properties stay, empty, to keep their place."""
    empty = dict.fromkeys(_PROPERTIES)
    figures = dict.fromkeys(["boundary", "confusion"], NO_RESULT)
    return Draft({"result": None, "reason": failure.reason}, figures, {"fit": "failed"}, empty)


async def _after_failure(model: Model, lesson: Topic, context: Context) -> Draft:
    """The lesson without a result, or a bare note if its own experiments fail too."""
    taught = await attempt(model, lesson.make_draft(context, None))
    return Draft(template="findings/models") if isinstance(taught, Failure) else taught


async def _results(context: Context, result: ModelResult) -> Draft:
    test, cv = result.test, result.cv.mean
    scores = test.accuracy, cv("accuracy"), cv("balanced_accuracy"), cv("f1_macro"), test.f1_macro
    results = {
        "test accuracy": rate(test.accuracy),
        "test macro F1": rate(test.f1_macro),
    }
    ranking = await context.evaluation.ranking()
    ranked: tuple[float | None, ...] = None, None
    if result in ranking.entries:
        ranked = ranking.score(result), ranking.test_score(result)
        results[f"cross-validated {ranking.metric.title}"] = rate(ranking.score(result))
    named = zip(_PROPERTIES, (*scores, result.fit.rows, *ranked), strict=True)
    properties = {name: None if value is None else round(value, 4) for name, value in named}
    return replace(await report_on(context, result), results=results, properties=properties)


async def _without_a_lesson(context: Context, result: ModelResult | None) -> Draft:
    return Draft({"accuracy": result and worked(n(result.test.correct) / result.test.rows)})


FINDING = Finding("", "Models", _without_a_lesson, estimator=ANY_ESTIMATOR)
