"""Reads the rows, chooses the model and its threshold, and predicts. The vault is not changed."""

from collections.abc import Sequence
from itertools import chain
from pathlib import Path

import numpy as np

from vaultgen.commands.predict.input import read_new_rows
from vaultgen.commands.predict.job import predict_in_batches
from vaultgen.commands.predict.output import PredictedRows, as_cell, check_output, leading_columns
from vaultgen.commands.predict.score import describe_score
from vaultgen.data.checks.notices import counted
from vaultgen.data.read import read_source
from vaultgen.data.table.files import errors_naming
from vaultgen.errors import InputError
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.results import Failure
from vaultgen.evaluation.thresholds.choice import decide
from vaultgen.evaluation.training import attempt
from vaultgen.jobs import loop
from vaultgen.jobs.progress import ProgressBar
from vaultgen.jobs.scheduler import Scheduler, subject
from vaultgen.jobs.store import Store
from vaultgen.loading.api import declared_model
from vaultgen.loading.decision import choose_decider
from vaultgen.loading.sources import reading_arguments
from vaultgen.settings import SETTINGS_FILE, Settings
from vaultgen.settings.config import read_settings


def predict_file(
    vault: Path,
    file: Path,
    name: str | None = None,
    output: Path | None = None,
    keep: Sequence[str] = (),
    refit: bool = False,
) -> PredictedRows:
    """Predicts the rows of `file` with the model `name` or the best, and saves any `output`.

    The columns in `keep` are carried into the output. With `refit`, the test set is trained on too.
    """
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
            Scheduler(Store.default(), progress, sources=settings.job_files()) as scheduler,
        ):
            return await predict_with(scheduler, settings, file, name, keep, refit)

    rows = loop.run(predicted())
    if output:
        rows.save(output)
    return rows


async def predict_with(
    scheduler: Scheduler,
    settings: Settings,
    file: Path,
    name: str | None,
    keep: Sequence[str] = (),
    refit: bool = False,
) -> PredictedRows:
    source = await scheduler.run(read_source, *reading_arguments(settings))
    rows, notices = read_new_rows(file, source, settings.data, refit)
    with errors_naming(file):
        leading = leading_columns(rows.table, keep)
    evaluation, model, threshold, cautions, stale = await choose_decider(
        settings, scheduler.run, name
    )
    data = evaluation.data.with_test_rows_in_training() if refit else evaluation.data

    subject.set(model.title)
    work = predict_in_batches(scheduler.run, data, model.spec, rows.features, rows.X)
    own = await attempt(model, work)
    if isinstance(own, Failure):
        raise InputError(f"{file}: {own.model.title} cannot predict these rows. {own.reason}")
    answers = decide(own, evaluation.positive, threshold)

    labels = list(evaluation.data.spellings)
    cells = chain((labels[at] for at in np.unique(answers.predicted)), *leading.values())
    if any(as_cell(cell) != cell for cell in cells):
        notices.append("Text that a spreadsheet would run as a formula has an apostrophe added.")
    shown = evaluation.positive if len(labels) == 2 else answers.predicted
    scores = None if own.scores is None else own.scores[np.arange(len(rows.X)), shown]
    count = counted(len(rows.X), "file" if rows.table.files else "row")
    summary = f"Predicted {count} with {model.title} (`{model.name}`)"
    summary += ", which ranks first. " if name is None else ". "
    if refit:
        trained = min(len(data.train), model.spec.max_rows or len(data.train))
        summary += f"It was trained again, on {trained:,} rows of the training and test sets. "
    summary += _describe_decision(own, labels, evaluation.positive, threshold)
    if score := describe_score(rows, source.about.target, answers, data, evaluation.metric):
        summary += f"\n{score}"
    notices = [*filter(None, [stale]), *cautions, *notices]
    return PredictedRows(
        leading,
        labels,
        answers.predicted,
        scores,
        own.probabilities,
        summary,
        notices,
        rows.problems,
    )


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
