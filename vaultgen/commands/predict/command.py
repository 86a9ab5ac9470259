"""Reads the rows, chooses the model and its threshold, and predicts. The vault is not changed."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from vaultgen.commands.predict.input import read_new_rows
from vaultgen.commands.predict.job import predict_rows
from vaultgen.commands.predict.output import PredictedRows, as_cell, check_output
from vaultgen.data.read import read_source
from vaultgen.errors import InputError
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.results import Failure, ModelResult
from vaultgen.evaluation.thresholds.choice import decide
from vaultgen.evaluation.training import attempt
from vaultgen.jobs import loop
from vaultgen.jobs.progress import ProgressBar
from vaultgen.jobs.scheduler import Scheduler, subject
from vaultgen.jobs.store import Store
from vaultgen.loading.api import declared_model
from vaultgen.loading.evaluation import load_evaluation
from vaultgen.loading.sources import reading_arguments
from vaultgen.settings import SETTINGS_FILE, Settings
from vaultgen.settings.config import read_settings
from vaultgen.sync.inputs import read_inputs
from vaultgen.sync.state import read_state


def predict_file(
    vault: Path, file: Path, name: str | None = None, output: Path | None = None
) -> PredictedRows:
    """Predicts the rows of `file` with the model `name` or the best, and saves any `output`."""
    settings = read_settings(vault)
    if output:
        own = [vault / SETTINGS_FILE, *settings.model_files(), *settings.lesson_files()]
        inputs = dict.fromkeys(own, "a file that the vault is built from")
        inputs |= dict.fromkeys(settings.data_files(), "the vault's own data")
        check_output(output, inputs | {file: "the file to predict"})
    if name is not None:
        declared_model(settings, name)

    async def predicted() -> PredictedRows:
        with (
            ProgressBar() as progress,
            Scheduler(Store.default(), progress, sources=settings.source_files()) as scheduler,
        ):
            return await predict_with(scheduler, settings, file, name)

    rows = loop.run(predicted())
    if output:
        rows.save(output)
    return rows


async def predict_with(
    scheduler: Scheduler, settings: Settings, file: Path, name: str | None
) -> PredictedRows:
    source = await scheduler.run(read_source, *reading_arguments(settings))
    rows, notices = read_new_rows(file, source, settings.data)
    evaluation = (await load_evaluation(settings, scheduler.run)).evaluation
    result, cautions = await (
        _best_model(evaluation) if name is None else _named_model(evaluation, name)
    )
    threshold = (await evaluation.thresholded(result)).threshold

    subject.set(result.model.title)
    work = scheduler.run(predict_rows, evaluation.data, result.model.spec, rows.features, rows.X)
    own = await attempt(result.model, work)
    if isinstance(own, Failure):
        raise InputError(f"{file}: {own.model.title} cannot predict these rows. {own.reason}")
    answers = decide(own, evaluation.positive, threshold)

    labels = list(evaluation.data.spellings)
    if any(as_cell(labels[at]) != labels[at] for at in np.unique(answers.predicted)):
        notices.append("A label that a spreadsheet would run as a formula has an apostrophe added.")
    shown = evaluation.positive if len(labels) == 2 else answers.predicted
    scores = None if own.scores is None else own.scores[np.arange(len(rows.X)), shown]
    count = "1 row" if len(rows.X) == 1 else f"{len(rows.X):,} rows"
    summary = f"Predicted {count} with {result.model.title} (`{result.model.name}`)"
    summary += ", which ranks first. " if name is None else ". "
    summary += _describe_decision(own, labels, evaluation.positive, threshold)
    notices = [*_staleness(settings), *cautions, *notices]
    return PredictedRows(
        rows.numbers,
        labels,
        answers.predicted,
        scores,
        own.probabilities,
        summary,
        notices,
        rows.problems,
    )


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


def _describe_decision(
    own: Predictions, labels: list[str], positive: int, threshold: float | None
) -> str:
    """Sentences on how a prediction is reached, and what the number beside it is."""
    if own.scores is None:
        return "It gives no probability or score, so it has no threshold."
    kind, label = "probability" if own.probabilities else "score", f"`{labels[positive]}`"
    whose = label if len(labels) == 2 else "the predicted class"
    if threshold is None:
        rule = "The settings ask for no threshold, so the answers are the model's own."
    else:
        rule = f"It answers {label} where its {kind} reaches the threshold of {threshold:.10g}."
    return f"{rule} The column `{kind}` is that of {whose}."


def _staleness(settings: Settings) -> Iterator[str]:
    """A notice if the vault's notes may describe another model than the one used."""
    remedy = "Run `vaultgen build`."
    if (state := read_state(settings.vault)) is None:
        yield f"The vault has no finished build, so no note describes this model. {remedy}"
        return
    old, new = state.inputs, read_inputs(settings.vault, settings)
    changes = {
        "the settings": old.settings != new.settings,
        "the data": old.data != new.data and not settings.data.built_in,
        "a model's code": old.models != new.models,
        "this version of vaultgen or its libraries": (old.code, old.libraries)
        != (new.code, new.libraries),
    }
    if newer := [what for what, changed in changes.items() if changed]:
        yield (
            f"The notes are older than {' and '.join(newer)}, so Findings may name another model "
            f"or threshold than the one used here. {remedy}"
        )
