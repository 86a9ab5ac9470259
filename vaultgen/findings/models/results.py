"""Each model's full report, in a note of its own."""

import asyncio
import math
from functools import partial
from typing import NamedTuple

import numpy as np

from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.inspection.calibration import reliability
from vaultgen.evaluation.inspection.diagnosis import importance_of, learning_of
from vaultgen.evaluation.inspection.odds import OddsRatio, fitted_penalty, odds_ratios
from vaultgen.evaluation.metrics.scores import Counts, Scores, curve
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import Failure, ModelResult
from vaultgen.jobs.waiting import in_order
from vaultgen.notes.context import Context
from vaultgen.notes.formats import capital, num
from vaultgen.notes.note import Draft, public_plot
from vaultgen.notes.public_plots import NO_RESULT
from vaultgen.notes.score_snippet import score_snippet
from vaultgen.notes.topic import Finding
from vaultgen.plots.curves import NamedCurve, overlaid
from vaultgen.plots.placeholder import no_result
from vaultgen.plots.reliability import reliability_curves
from vaultgen.plots.theme import class_colour, series_style

from . import verdicts
from .figures import learning_and_importance
from .mistakes import MOST_COLUMNS, confident_mistakes
from .report import MANY_CLASSES
from .search_report import search_report

CURVES = 3
CURVE_POINTS = 120
FEW_ROWS = 5
OPEN_COLUMNS, ODDS_COLUMNS = 12, 100  # Of the odds ratios: in plain view, and in all.
_IGNORES = public_plot(no_result, "Nothing to draw: this model ignores the features")


class ClassScores(NamedTuple):
    name: str
    rows: int
    precision: float | None  # None if the class is never predicted.
    recall: float
    f1: float


def results_note(model: Model) -> Finding:
    """The topic of a model's Results note."""
    title = f"{model.title} Results"
    return Finding(title, "Results", partial(_draft, model), template="findings/results")


async def _draft(model: Model, context: Context) -> Draft:
    """The note's draft. Headings and figure names are the same whether or not the fit succeeds."""
    outcome = await context.evaluation.result(model)
    if isinstance(outcome, ModelResult):
        parts = await asyncio.gather(
            *(part(context, outcome) for part in (_scores, _odds, _probes, _confidence))
        )
    else:
        parts = [Draft({"result": None, "reason": outcome.reason})]
    parts = [*parts, await search_report(context, outcome)]
    blank = dict.fromkeys(
        ["curves", "probes", "reliability"], NO_RESULT if model.learns else _IGNORES
    )
    return Draft(
        {"model": outcome.model} | {k: v for part in parts for k, v in part.values.items()},
        blank | {name: plot for part in parts for name, plot in part.figures.items()},
        id=f"results/{model.name}",
        figure_prefix=f"model-{model.name}-",
        verdicts={name: said for part in parts for name, said in part.verdicts.items()},
    )


async def _scores(context: Context, result: ModelResult) -> Draft:
    evaluation = context.evaluation
    data, test = context.data, result.test
    ranking, thresholded, curves, code = await asyncio.gather(
        evaluation.ranking(),
        evaluation.thresholded(result),
        _curves(evaluation, result, context.class_names),
        score_snippet(context, result),
    )
    support = dict(zip(data.classes, test.support.tolist(), strict=True))
    classes = _class_scores(test, data.classes)
    sides = (result.cv.truth, thresholded.oof), (data.test.y, thresholded.test)
    values = {
        "result": result,
        "ranking": ranking,
        "thresholded": thresholded,
        "decided": [
            Counts.of(y == evaluation.positive, p.predicted == evaluation.positive)
            for y, p in sides
        ],
        "untwinned": _without_twins(context, result),
        "classes": classes,
        "weakest": sorted(classes, key=lambda c: c.f1)[:10] if len(classes) > MANY_CLASSES else [],
        "absent": [name for name, rows in support.items() if not rows],
        "scarce": [name for name, rows in support.items() if 0 < rows < FEW_ROWS],
        "curves": curves,
        "score_code": code if result in ranking.entries and result.model.learns else "",
    }
    said: dict[str, object] = {
        "standing": verdicts.standing(ranking, result),
        "constant": verdicts.one_answer(result.cv.scores),
        "default": verdicts.default_threshold(result),
    }
    if not curves:
        return Draft(values, verdicts=said)
    said["ranking"] = verdicts.ranking(curves)
    return Draft(values, {"curves": public_plot(overlaid, curves, None)}, verdicts=said)


async def _odds(context: Context, result: ModelResult) -> Draft:
    learned, data = result.fit.learned, context.data.sample(result.model.spec.max_rows)
    if learned.class_name != "LogisticRegression" or data.images:
        return Draft({"odds": None})
    odds = odds_ratios(learned, data, context.evaluation.positive)
    columns = odds.columns if odds else []
    penalty, strength = fitted_penalty(learned)
    values = {
        "odds": odds,
        "open_odds": columns[:OPEN_COLUMNS],
        "folded_odds": columns[OPEN_COLUMNS:ODDS_COLUMNS],
        "unlisted_odds": len(columns[ODDS_COLUMNS:]),
        "ratio": _ratio,
        "unit_ratio": _unit_ratio,
        "strength": strength,
    }
    return Draft(values, verdicts={"penalty": penalty})


def _ratio(log: float) -> str:
    """The odds ratio of this logarithm, with enough digits to tell it from 1."""
    if abs(log) > math.log(1e6):
        return "over 1,000,000" if log > 0 else "under 0.000001"
    digits = 2 - math.floor(math.log10(abs(log))) if log else 0
    return num(math.exp(log), int(np.clip(digits, 3, 10)))


def _unit_ratio(change: OddsRatio) -> str:
    return _ratio(change.logs[0] / change.step)


async def _probes(context: Context, result: ModelResult) -> Draft:
    if not result.model.learns:
        return Draft()
    learning, importance = await asyncio.gather(
        learning_of(context.evaluation, result), importance_of(context.evaluation, result)
    )
    if isinstance(learning, Failure) or isinstance(importance, Failure):
        failure = next(each for each in (learning, importance) if isinstance(each, Failure))
        return Draft({"probe_failure": failure.reason})
    title, shape = str(capital(learning.metric.title)), context.data.image_shape
    figure = public_plot(learning_and_importance, learning.points, title, importance, shape)
    values = {"probe_failure": None, "learning": learning, "importance": importance}
    return Draft(values, {"probes": figure}, verdicts={"reliance": verdicts.reliance(importance)})


async def _confidence(context: Context, result: ModelResult) -> Draft:
    """The reliability curve and the most confident mistakes, both out of fold."""
    if not result.model.learns:
        return Draft()
    evaluation, given, columns = context.evaluation, result.cv.predictions, []
    importance = await importance_of(evaluation, result)
    if not (context.data.images or isinstance(importance, Failure)):
        columns = [each.column for each in importance.columns[:MOST_COLUMNS]]
    values: dict[str, object] = {
        "mistakes": confident_mistakes(result, columns),
        "mistake_columns": [context.data.features[at].name for at in columns],
        "reliability": None,
    }
    if not given.probabilities or given.scores is None:
        return Draft(values)
    design = result.cv.design.relabelled(result.cv.truth == evaluation.positive)
    line = (await context.run(reliability, design, given.scores[:, evaluation.positive])).public()
    figure = public_plot(reliability_curves, [(result.model.title, line)])
    return Draft(values | {"reliability": line}, {"reliability": figure})


def _without_twins(context: Context, result: ModelResult) -> Scores | None:
    truth, twins = context.data.test.y, context.audit.twins if context.audit else ()
    if not 0 < len(twins) < len(truth):
        return None
    truth, predicted = np.delete([truth, result.fit.predictions.predicted], twins, axis=1)
    return Scores.of(truth, predicted, len(context.data.labels))


def _class_scores(scores: Scores, names: tuple[str, ...]) -> list[ClassScores]:
    rows, predicted_counts, precision = scores.support, scores.predicted_counts, scores.precision
    recall, f1 = scores.recall, scores.f1
    return [
        ClassScores(
            names[at], rows[at], precision[at] if predicted_counts[at] else None, recall[at], f1[at]
        )
        for at in np.flatnonzero(rows)
    ]


async def _curves(
    evaluation: Evaluation, result: ModelResult, names: tuple[str, ...]
) -> list[NamedCurve]:
    """Test-set curves of the positive class and, of more than two, of the weakest others."""
    scores, data = result.fit.predictions.scores, evaluation.data
    if scores is None or not result.model.learns:
        return []
    tested, f1 = np.flatnonzero(result.test.support).tolist(), result.test.f1
    chosen = sorted(tested, key=lambda at: (at != evaluation.positive, f1[at]))
    chosen = chosen[: 1 if len(data.labels) == 2 else CURVES]
    lines = await in_order(
        *(evaluation.run(curve, data.test.y == at, scores[:, at], CURVE_POINTS) for at in chosen)
    )
    return [
        NamedCurve(names[at], line, {**series_style(number), "color": class_colour(at)})
        for number, (at, line) in enumerate(zip(chosen, lines, strict=True))
        if line
    ]
