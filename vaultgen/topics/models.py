"""One note for each model of the settings: its kind's lesson, around the report that all share."""

import asyncio
import importlib

from vaultgen.jobs.lab import subject
from vaultgen.study.models import Model
from vaultgen.study.results import Failure
from vaultgen.study.study import Study, in_order
from vaultgen.topics.model_report import report_on
from vaultgen.writing.formats import metric_name, rate
from vaultgen.writing.note import Note

FOLDER = "Models"


async def notes(study: Study) -> list[Note]:
    return list(await in_order(*(_note(study, model) for model in study.models)))


async def _note(study: Study, model: Model) -> Note:
    subject.set(model.title)
    result, note_id = await study.result(model), f"model/{model.name}"
    estimator = {"estimator": model.recipe.estimator}
    if isinstance(result, Failure):
        values = {"model": model, "reason": result.reason}
        outcome = {"fit": "failed"}
        return Note(FOLDER, model.title, "models/failed", values, {}, outcome, estimator, note_id)
    teach = importlib.import_module(f"vaultgen.topics.lessons.{model.kind}").teach
    report, lesson = await asyncio.gather(report_on(study, result), teach(study, result))
    scores = {
        "accuracy": result.test.accuracy,
        "cv_accuracy": result.cv.scores.accuracy,
        "cv_balanced_accuracy": result.cv.scores.balanced_accuracy,
        "cv_f1_macro": result.cv.scores.f1_macro,
        "f1_macro": result.test.f1_macro,
    }
    first = study.of_kind(model.kind) is model
    return Note(
        FOLDER,
        model.title,
        f"models/{model.kind}",
        {**lesson.values, "model": model, "result": result, "first": first, "report": report},
        {**lesson.figures, **report.figures},
        {
            "test accuracy": rate(result.test.accuracy),
            "test macro F1": rate(result.test.f1_macro),
            f"cross-validated {metric_name(study.metric)}": rate(
                result.cv.scores.metric(study.metric)
            ),
            **lesson.results,
        },
        {
            **estimator,
            **{name: round(score, 4) for name, score in scores.items()},
            "training_rows": result.fit.rows,
        },
        note_id,
        f"model-{model.name}-",
    )
