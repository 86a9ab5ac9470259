"""Findings: the one page that says what to do with these data and these models."""

import asyncio
from functools import partial
from typing import Literal

from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.inspection.diagnosis import importance_of
from vaultgen.evaluation.inspection.importance import Importance
from vaultgen.evaluation.ranking import Ranking
from vaultgen.evaluation.results import Failure
from vaultgen.evaluation.thresholds.operating_point import operating_point, win_by_threshold
from vaultgen.evaluation.uncertainty.intervals import Estimate, estimate
from vaultgen.evaluation.uncertainty.resampling import FEWEST, SamplingDesign
from vaultgen.notes.context import Context
from vaultgen.notes.formats import num
from vaultgen.notes.note import Draft, Plot
from vaultgen.notes.public_plots import NO_RESULT
from vaultgen.notes.score_snippet import score_snippet
from vaultgen.notes.topic import Finding

from .drivers import drivers_of, value_name
from .failures import spots_of, weakest_classes
from .threshold import cost_per_row, counts_at, curve_of, idle_costs
from .words import telling_words

_FIGURES = "findings-threshold", "findings-drivers"


async def report(context: Context) -> Draft:
    evaluation = context.evaluation
    ranking = await evaluation.ranking()
    winner, design = ranking.winner, ranking.baseline.cv.design
    advice = await (_advice(context, ranking) if ranking.promising else _no_advice())
    learners = [result for result in ranking.results if result.model.learns]
    scarce = zip(context.data.classes, design.sizes, strict=True)
    values = {
        "ranking": ranking,
        "best": (*learners, None)[0],
        "learners": len(learners),
        "failures": await evaluation.failures(),
        "design": design,
        "fewest": FEWEST,
        "scarce": [name for name, size in scarce if size < FEWEST],
        "doubted": [each for each in context.audit.columns if each.doubt] if context.audit else [],
        "reproduced": await score_snippet(context, (*learners, ranking.baseline)[0]),
    }
    test = ranking.test_score(winner)
    properties = {
        "best_model": winner.model.name if winner.model.declared else None,
        "tied_with": [result.model.name for result in ranking.tied if ranking.promising],
        "metric": evaluation.metric.name,
        "cv_score": round(ranking.score(winner), 4),
        "test_score": test and round(test, 4),
        "beats_dummy": bool(ranking.beats_dummy(winner)),
        "top_features": [],
    }
    point = await operating_point(evaluation, winner)
    if len(context.data.labels) == 2 or point.tuned:
        properties["threshold"] = point.value
    ahead = bool(learners and ranking.between(learners[0], ranking.baseline).lead > 0)
    verdicts = {"lead": ranking.lead, "advised": ranking.promising, "ahead": ahead}
    return Draft(
        {**values, **advice.values},
        advice.figures,
        advice.results,
        {**properties, **advice.properties},
        verdicts={**verdicts, **advice.verdicts},
    )


async def _no_advice() -> Draft:
    """Placeholder figures, so that no embed goes on showing a model that is no longer advised."""
    return Draft(figures=dict.fromkeys(_FIGURES, NO_RESULT))


async def _advice(context: Context, ranking: Ranking) -> Draft:
    evaluation = context.evaluation
    winner, data, costs = ranking.winner, context.data, evaluation.threshold_goal.costs
    importance, threshold_win = await asyncio.gather(
        importance_of(evaluation, winner),
        win_by_threshold(evaluation),
    )
    point = await operating_point(evaluation, winner)
    yes_or_no = len(data.labels) == 2 or point.tuned
    measured = None if isinstance(importance, Failure) else importance
    drivers, dependence = (
        await drivers_of(context, winner, measured, yes_or_no) if measured else ([], None)
    )
    spots = await spots_of(evaluation, winner)
    answers = winner.cv.scores
    tested = await _tested(evaluation, ranking)
    values = {
        "point": point,
        "at_threshold": counts_at(evaluation.positive, winner, point),
        "yes_or_no": yes_or_no,
        "threshold_win": threshold_win,
        "tested": tested,
        "cost": costs and partial(cost_per_row, costs=costs),
        "idle": costs and [idle_costs(counts, costs) for counts in (point.oof, point.test)],
        "importance": measured,
        "drivers": drivers,
        "unsure": unsure(measured) if measured else [],
        "words": await telling_words(evaluation),
        "spots": spots,
        "value_name": partial(value_name, data),
        "answers": answers,
        "weakest": [] if len(data.labels) == 2 else weakest_classes(answers, context.class_names),
    }
    drawn: list[Plot | None] = [await curve_of(context, winner, point), dependence]
    figures = {name: each for name, each in zip(_FIGURES, drawn, strict=True) if each}
    top = [] if data.images or not measured else [each.name for each in measured.clear]
    score = ranking.score(winner)
    flawless = score == evaluation.metric.perfect
    verdicts = {
        "threshold": point.basis,
        "misses_most": point.basis == "usual" and point.oof.tp < point.oof.fn,
        "test": test_agrees(ranking.entries[winner].estimate, tested),
        "drivers": reliance(measured),
        "spots": "untried" if spots is None else "found" if spots else "none",
        "flawless": flawless,
        "few_mistakes": 0 < answers.errors < FEWEST and not flawless,
        "level": any(ranking.score(each) == score for each in ranking.results[1:]),
    }
    results = {"threshold": num(point.value, 12)} if point.tuned else {}
    return Draft(
        {**values, "drawn": figures}, figures, results, {"top_features": top}, verdicts=verdicts
    )


async def _tested(evaluation: Evaluation, ranking: Ranking) -> Estimate | None:
    if ranking.test_score(ranking.winner) is None:
        return None
    answers = await evaluation.predictions_for(ranking.winner, evaluation.metric)
    return await evaluation.run(
        estimate, SamplingDesign.tested(evaluation.data), evaluation.metric, answers.test
    )


def test_agrees(
    folds: Estimate, test: Estimate | None
) -> Literal["agrees", "better", "worse", "too small"]:
    """How the test score compares with the folds'. They agree if their intervals overlap."""
    if test is None or test.noise.doubt:
        return "too small"
    if test.interval[0] <= folds.interval[1] and folds.interval[0] <= test.interval[1]:
        return "agrees"
    return "better" if test.noise.sign * (test.value - folds.value) > 0 else "worse"


def unsure(importance: Importance) -> list[str]:
    """The few features whose falls come nearest to counting."""
    undecided = (each for each in importance.columns if each.matters.answer == "cannot tell")
    return [each.name for each in undecided if each.margin / 2 < each.fall][:3]


def reliance(importance: Importance | None) -> Literal["unmeasured", "clear", "none clear"]:
    if importance is None:
        return "unmeasured"
    return "clear" if importance.clear else "none clear"


FINDING = Finding("Findings", "", report)
