"""What a user's template can use. Plain values only: docs/own-notes.md lists them."""

import asyncio
import math
from collections.abc import Callable, Mapping, Sequence
from types import SimpleNamespace as Record

from markupsafe import Markup as Markdown

from vaultgen.errors import did_you_mean
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.inspection.diagnosis import importance_of
from vaultgen.evaluation.metrics.metric import Metric
from vaultgen.evaluation.ranking import Ranking
from vaultgen.evaluation.results import Failure, ModelResult
from vaultgen.evaluation.thresholds.operating_point import operating_point
from vaultgen.evaluation.thresholds.thresholded import default_predictions
from vaultgen.formula import Formula
from vaultgen.notes.context import Context
from vaultgen.notes.note import WrittenNote
from vaultgen.notes.studied import studied_binary
from vaultgen.notes.user_notes import TemplateValues
from vaultgen.settings import MetricName

_METRICS = ("accuracy", "balanced_accuracy", "f1_macro")
_AREAS: tuple[MetricName, ...] = ("roc_auc", "average_precision")


async def user_values(context: Context, notes: Sequence[WrittenNote]) -> TemplateValues:
    """The results and helpers for users' templates, all asked of `context.evaluation`."""
    formulas = {title: each.latex for title, each in formulas_by_title(notes).items()}

    def formula(title: str) -> Markdown:
        if title not in formulas:
            raise ValueError(f"there is no formula {title!r}. {did_you_mean(str(title), formulas)}")
        return Markdown(f"$$\n{formulas[title]}\n$$")

    helpers = {"figure": figure_helper(notes, {}), "formula": formula}
    complete = (
        await _results(context, substitute_failed=True) | helpers
        if await context.evaluation.failures()
        else None
    )
    return TemplateValues(await _results(context, substitute_failed=False) | helpers, complete)


def formulas_by_title(notes: Sequence[WrittenNote]) -> dict[str, Formula]:
    """Every formula that the notes know. Of two with one title, one that is shown wins."""
    known = [each for note in notes for each in note.known_formulas.values()]
    return {each.title: each for each in (*known, *(f for note in notes for f in note.formulas))}


def figure_helper(notes: Sequence[WrittenNote], own: Mapping[str, str]) -> Callable[..., Markdown]:
    """The templates' `figure` function. `own` maps a lesson's figures from name to file."""
    figures = {name: (name, shown.alt) for note in notes for name, shown in note.figures.items()}
    figures |= {name: (file, name.replace("-", " ")) for name, file in own.items()}

    def figure(name: str, width: int | None = None) -> Markdown:
        if name not in figures:
            raise ValueError(f"there is no figure {name!r}. {did_you_mean(str(name), figures)}")
        file, alt = figures[name]
        return Markdown(f"![[{file}.svg|{alt}{f'|{int(width)}' if width else ''}]]")

    return figure


async def _results(context: Context, substitute_failed: bool) -> dict[str, object]:
    """The results by name. With `substitute_failed`, a failed model has the dummy's scores."""
    evaluation = context.evaluation
    ranking, binary = await evaluation.ranking(), await studied_binary(context)
    substitute = ranking.baseline if substitute_failed else None
    outcomes = await evaluation.results()
    records = await asyncio.gather(
        *(_model(evaluation, ranking, each, substitute) for each in outcomes)
    )
    models = {record.name: record for record in records}
    ranked = [*ranking.results, *(await evaluation.failures() if substitute_failed else ())]
    counts, curve = binary.oof.counts, binary.curve
    return {
        "data": Record(
            name=context.about.name,
            target=context.about.target,
            classes=context.data.classes,
            positive=evaluation.positive_name,
            features=tuple(feature.name for feature in context.data.features),
            training_rows=len(context.data.train),
            test_rows=len(context.data.test),
            folds=len(context.data.folds),
        ),
        "metric": Record(name=evaluation.metric.name, title=evaluation.metric.title),
        "models": models,
        "ranking": tuple(models[result.model.name] for result in ranked),
        "binary": Record(
            model=binary.model.title,
            **counts._asdict(),
            **{name: getattr(counts, name) for name in ("accuracy", "precision", "recall", "f1")},
            roc_auc=curve and curve.roc_auc,
            average_precision=curve and curve.average_precision,
        ),
    }


async def _model(
    evaluation: Evaluation,
    ranking: Ranking,
    outcome: ModelResult | Failure,
    substitute: ModelResult | None,
) -> Record:
    """The values of `models.NAME`. A model that failed has the same names, without values."""
    result = outcome if isinstance(outcome, ModelResult) else substitute
    ranked = result if result in ranking.entries else None
    return Record(
        name=outcome.model.name,
        title=outcome.model.title,
        link=Markdown(f"[[{outcome.model.title}]]"),
        failure="the fit failed" if isinstance(outcome, Failure) else "",
        training_rows=result and result.fit.rows,
        confusion=result and result.test.confusion.tolist(),
        **{name: result and getattr(result.test, name) for name in _METRICS},
        **{f"cv_{name}": result and getattr(result.cv.scores, name) for name in _METRICS},
        **{name: result and _area(evaluation, result, name, tested=True) for name in _AREAS},
        **{
            f"cv_{name}": result and _area(evaluation, result, name, tested=False)
            for name in _AREAS
        },
        cv_score=ranked and ranking.score(ranked),
        test_score=ranked and ranking.test_score(ranked),
        interval=ranking.interval(ranked) if ranked else (None, None),
        beats_dummy=bool(ranked and ranking.beats_dummy(ranked)),
        tied=ranked in ranking.tied,
        threshold=result and (await operating_point(evaluation, result)).value,
        importances=await _importances(evaluation, result),
    )


def _area(
    evaluation: Evaluation, result: ModelResult, name: MetricName, tested: bool
) -> float | None:
    answers = default_predictions(result, evaluation.data)
    metric = Metric(name, evaluation.positive)
    rows = (evaluation.data.test.y, answers.test) if tested else (result.cv.truth, answers.oof)
    area = metric.of(*rows, len(evaluation.data.labels))
    return None if math.isnan(area) else area


async def _importances(evaluation: Evaluation, result: ModelResult | None) -> tuple[Record, ...]:
    if result is None or not result.model.learns or evaluation.data.images:
        return ()
    found = await importance_of(evaluation, result)
    return tuple(
        Record(feature=each.name, fall=each.fall, margin=each.margin, matters=bool(each.matters))
        for each in (() if isinstance(found, Failure) else found.columns)
    )
