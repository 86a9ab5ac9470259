from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vaultgen.arrays import Floats
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.inspection.calibration import (
    BINS,
    FAIRLY_SURE,
    SURE,
    Reliability,
    against_blind,
    compare_brier,
    reliability,
)
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import ModelResult
from vaultgen.jobs.waiting import in_order
from vaultgen.notes.context import Context
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft, Plot, plot, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, worked
from vaultgen.plots.reliability import FEW, reliability_curves

from .figures import tempers

_MAX_PANELS = 6
# What each says on the cloudy days of the pencil example. On the clear ones it says the opposite.
_FORECASTERS = {"Honest": 0.8, "Bold": 1.0, "Timid": 0.6}
_AS_FORECAST, _SURPRISES = 8, 2


class Forecaster(NamedTuple):
    model: Model
    reliability: Reliability


async def teach(context: Context) -> Draft:
    evaluation = context.evaluation
    ranking = await evaluation.ranking()
    learners = [r for r in (*ranking.compared, *ranking.unranked) if r.model.learns]
    able = [r for r in learners if r.cv.predictions.probabilities] or await _plain_logistic(
        evaluation
    )
    results, sample = [*able, ranking.baseline], ranking.baseline.cv.data
    truth = ranking.baseline.cv.truth == evaluation.positive
    forecasts = [_forecast(result, evaluation.positive) for result in results]
    design = ranking.baseline.cv.design.relabelled(truth)
    compared = context.run(compare_brier, design, forecasts)
    measured = await in_order(*(context.run(reliability, design, each) for each in forecasts))
    everyone = [Forecaster(r.model, each) for r, each in zip(results, measured, strict=True)]
    order = sorted(range(len(able)), key=lambda at: measured[at].brier) or [len(able)]
    comparison, best = await compared, everyone[order[0]]
    blind = await context.run(against_blind, design, forecasts[order[0]], forecasts[-1], len(able))
    drawn = [(everyone[at].model.title, measured[at]) for at in sorted(order[:_MAX_PANELS])]
    uncapped = (results[at] for at in order if not results[at].model.spec.max_rows)
    tied = [at for at in order[1:] if comparison.between(order[0], at).verdict == "tie"]
    ranked = [everyone[at] for at in order if at < len(able)]
    values = {
        "sample": sample,
        "bins": BINS,
        "sure": SURE,
        "fairly_sure": FAIRLY_SURE,
        "few": FEW,
        "ranked": ranked,
        "best": best,
        "baseline": everyone[-1],
        "doubt_of_gap": blind.doubt,
        "unit": design.unit,
        "tied": [results[at].model for at in tied],
        "unable": [r.model for r in learners if not r.cv.predictions.probabilities],
        "drawn": len(drawn),
        "some_undrawn": len(drawn) < len(ranked),
        "weather": [(name, said, 1 - said, _brier(said)) for name, said in _FORECASTERS.items()],
        "reproduced": next(uncapped, ranking.baseline),
    }
    figures = {
        "calibration-shapes": public_plot(tempers),
        "reliability-curves": plot(reliability_curves, drawn).if_private(
            _rowless_reliability, drawn
        ),
    }
    headline = {"lowest Brier score": rate(best.reliability.brier)}
    verdicts = {
        "against_baseline": blind.verdict,
        "overconfident": list(overconfident(ranked)),
        "looks_diagonal": [each.model for each in ranked if each.reliability.looks_diagonal],
        "timid": [each for each in ranked if each.reliability.temper == "timid"],
    }
    return Draft(values, figures, headline, verdicts=verdicts)


def overconfident(ranked: Sequence[Forecaster]) -> Iterator[tuple[Model, str, float]]:
    """Each such model, the sure answer that fails it, and how often that is wrong."""
    for model, each in ranked:
        answer, sure = (
            ("yes", each.sure_yes) if each.sure_yes.overconfident else ("no", each.sure_no)
        )
        if sure.overconfident:
            yield model, answer, sure.wrong / sure.given


def _brier(said: float) -> str:
    errors = n(_AS_FORECAST) * n(1 - said) ** 2 + n(_SURPRISES) * n(said) ** 2
    return worked(errors / (_AS_FORECAST + _SURPRISES), 2)


def _forecast(result: ModelResult, positive: int) -> Floats:
    scores = result.cv.predictions.scores
    assert scores is not None, "probabilities are scores"
    return scores[:, positive]


async def _plain_logistic(evaluation: Evaluation) -> list[ModelResult]:
    """For a vault none of whose models gives probabilities."""
    spec = evaluation.spec("sklearn.linear_model.LogisticRegression", max_iter=1000)
    result = await evaluation.result(
        await evaluation.extra_model("a plain logistic regression", spec)
    )
    return [result] if isinstance(result, ModelResult) else []


async def _rowless_reliability(models: Sequence[tuple[str, Reliability]]) -> Plot:
    return public_plot(reliability_curves, [(title, each.public()) for title, each in models])


LESSON = Lesson(
    "Calibration",
    "Evaluation",
    teach,
    card=(0, 1),
    edges_out={"Decision Threshold": "gives meaning to"},
)
