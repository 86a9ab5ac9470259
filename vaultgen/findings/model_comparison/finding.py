"""Model Comparison: the models ranked, with intervals and paired differences."""

from typing import Literal, NamedTuple

import numpy as np
from markupsafe import Markup as Markdown

from vaultgen.arrays import Bools, Floats
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.formulas import critical_t
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.ranking import Ranking
from vaultgen.evaluation.results import ModelResult
from vaultgen.evaluation.uncertainty.intervals import Difference
from vaultgen.evaluation.uncertainty.resampling import RESAMPLES
from vaultgen.jobs.waiting import in_order
from vaultgen.notes.context import Context
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft, public_plot
from vaultgen.notes.score_snippet import score_snippet
from vaultgen.notes.topic import Finding
from vaultgen.notes.worked import n, sqrt, worked
from vaultgen.plots.curves import MOST_IN_A_ROW, NamedCurve, overlaid
from vaultgen.plots.theme import series_style

from .compute import mean_curve
from .figures import RankingRow, corner
from .figures import ranking as ranking_figure


class PairedLead(NamedTuple):
    """The best model against the next, worked through."""

    rival: ModelResult
    difference: Difference
    t: float
    spread: float  # Of the gap, over the folds or the resamples.
    gap: Markdown
    margin: Markdown


async def report(context: Context) -> Draft:
    evaluation = context.evaluation
    ranking, failures = await evaluation.ranking(), await evaluation.failures()
    winner, curves = ranking.winner, await _curves(evaluation, ranking)
    named = [line for _, line in curves]
    zoom = corner(named)
    learners = [result for result in ranking.results if result.model.learns]
    ahead = [result for result in learners if ranking.beats_dummy(result)]
    far_below = _far_below(ranking, learners)
    entries = [_entry(ranking, result) for result in (learners if far_below else ranking.results)]
    baseline = None if far_below else ranking.score(ranking.baseline)
    tested = [result for result in ranking.results if ranking.test_score(result) is not None]
    test_best = max(
        tested,
        key=lambda r: evaluation.metric.sign * ranking.entries[r].test,
        default=winner,
    )
    paired_lead = await _paired_lead(evaluation, ranking, learners)
    floor = ranking.entries[ranking.baseline].estimate
    values = {
        "ranking": ranking,
        "failed": [failure.model for failure in failures],
        "learners": learners,
        "ahead": ahead,
        "far_below": far_below,
        "paired": any(entry.margin is not None for entry in entries),
        "paired_lead": paired_lead,
        "resamples": RESAMPLES,
        "noise": floor.noise,
        "freedom_is_held": floor.noise.freedom < len(floor.draws) - 1,
        "test_best": test_best,
        "silent": [each.model for each in learners if each.cv.predictions.scores is None],
        "reproduced": await score_snippet(context, (*learners, ranking.baseline)[0]),
        "perfect": sum(line.curve.roc_auc == 1 for line in named),
        "curves": [(model, line.curve) for model, line in curves],
        "zoom": zoom,
        "in_rows": len(named) > MOST_IN_A_ROW,
    }
    figures = {
        "model-ranking": public_plot(ranking_figure, entries, baseline, evaluation.metric.title),
        "comparison-curves": public_plot(overlaid, named, zoom),
    }
    results = {
        "best model": winner.model.title if ahead else "no winner",
        "best score": rate(ranking.score(winner)),
    }
    verdicts = {
        "beat_dummy": beat_dummy(len(ahead), len(learners)),
        "lead": ranking.lead,
        "gap": paired_lead and paired_lead.difference.verdict,
        "test_agrees": test_best is winner,
    }
    return Draft(values, figures, results, verdicts=verdicts)


def beat_dummy(ahead: int, learners: int) -> Literal["no entrant", "none", "some", "all"]:
    if not learners:
        return "no entrant"
    return "all" if ahead == learners else "some" if ahead else "none"


def _far_below(ranking: Ranking, learners: list[ModelResult]) -> bool:
    """Whether showing the dummy would squeeze the other models into under half of the axis."""
    ends = [end for result in learners for end in ranking.interval(result)]
    if not ends or ranking.winner not in learners:
        return False
    dummy = ranking.score(ranking.baseline)
    return max(min(ends) - dummy, dummy - max(ends)) > max(ends) - min(ends)


def _entry(ranking: Ranking, result: ModelResult) -> RankingRow:
    rival = result is not ranking.winner and result.model.learns
    margin = ranking.between(result, ranking.winner).margin if rival else None
    return RankingRow(result.model.title, ranking.score(result), ranking.interval(result), margin)


async def _paired_lead(
    evaluation: Evaluation, ranking: Ranking, learners: list[ModelResult]
) -> PairedLead | None:
    if len(learners) < 2:
        return None
    winner, rival = learners[:2]
    difference, data = ranking.between(winner, rival), winner.cv.data
    first, second = (ranking.entries[each].estimate for each in (winner, rival))
    noise, spread = first.noise, float((first.draws - second.draws).std(ddof=1))
    t = await evaluation.run(critical_t, noise.freedom, difference.comparisons)
    if noise.resampled:
        step = n(evaluation.metric.error_cost) / len(data.held)
        margin = n(t) * spread * sqrt(n(noise.factor)) + step
    else:
        trained, held = np.mean([[*map(len, fold)] for fold in data.all_folds], axis=0).tolist()
        margin = n(t) * spread * sqrt(n(1) / len(first.draws) + n(held) / trained)
    gap = worked(n(difference.first) - difference.second)
    return PairedLead(rival, difference, t, spread, gap, worked(margin))


async def _curves(evaluation: Evaluation, ranking: Ranking) -> list[tuple[Model, NamedCurve]]:
    """Each model's out-of-fold curve for the positive class, in the order of the ranking."""
    data, positive = ranking.baseline.cv.data, evaluation.positive
    truths = [data.train.y[fold.held] == positive for fold in data.all_folds]

    def folds(result: ModelResult) -> list[tuple[Bools, Floats]]:
        given = zip(truths, (fit.predictions.scores for fit in result.cv.all_fits), strict=True)
        return [(truth, scores[:, positive]) for truth, scores in given if scores is not None]

    learners = [result for result in ranking.results if result.model.learns]
    lines = await in_order(*(evaluation.run(mean_curve, folds(each)) for each in learners))
    drawn = [(each.model, line) for each, line in zip(learners, lines, strict=True) if line]
    return [
        (model, NamedCurve(model.title, line, series_style(at)))
        for at, (model, line) in enumerate(drawn)
    ]


FINDING = Finding(
    "Model Comparison",
    "Models",
    report,
    card=(3, 2),
    edges_in={"Dummy Classifier": "sets the floor of", "Random Forest": "competes in"},
)
