"""Training Cost, the only note with measured times. Nothing outside its body may depend on them."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.formulas import duels
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import Failure
from vaultgen.evaluation.training import attempt
from vaultgen.jobs.scheduler import subject
from vaultgen.notes.context import Context
from vaultgen.notes.example_data import data_or_digits
from vaultgen.notes.note import Draft, public_plot
from vaultgen.notes.topic import Finding
from vaultgen.notes.worked import ln, n, worked

from . import compute
from .compute import Outcome, Timing
from .figures import times_by_model, times_by_rows
from .formulas import growth_exponent

# One time is longer than another only if it is so by this factor, and by so many milliseconds.
CLEAR_FACTOR, CLEAR_GAP = 2, 1
_ENOUGH_ROWS = 1000  # With fewer, the fixed experiments would time only the cost of a call.
# Their cost grows about in step with the rows, but they go over those many times.
_REPEATING = (
    "SGDClassifier",
    "LogisticRegression",
    "RandomForestClassifier",
    "HistGradientBoostingClassifier",
)


class ModelTiming(NamedTuple):
    model: Model
    small: Outcome
    large: Outcome


def clearly_longer(first: float, second: float) -> bool:
    return first >= CLEAR_FACTOR * second and first - second >= CLEAR_GAP


def slowest(models: Sequence[Model], times: Sequence[float]) -> list[Model]:
    """The models that no other is clearly slower than."""
    pairs = zip(models, times, strict=True)
    return [model for model, time in pairs if not clearly_longer(max(times), time)]


def slow_starters(models: Sequence[Model], times: Sequence[float]) -> list[Model]:
    """The slowest to fit these few rows, if their cost is said to grow gently."""
    last = slowest(models, times)
    return [model for model in last if model.kind in _REPEATING and len(last) < len(models)]


def growth(first: Timing, last: Timing) -> Literal["unclear", "slower", "in step", "faster"]:
    """How the time to predict grows, compared with the number of training rows."""
    if not clearly_longer(last.predict, first.predict):
        return "unclear"
    exponent = growth_exponent((first.rows, last.rows), (first.predict, last.predict))
    return "slower" if exponent < 0.85 else "in step" if exponent <= 1.15 else "faster"


def faster(one: Outcome, rest: Outcome) -> dict[str, Literal["one", "rest", "neither"]]:
    """The strategy that is faster to fit and to predict. Empty unless both finished."""
    if isinstance(one, str) or isinstance(rest, str):
        return {}
    times = {"fit": (one.fit, rest.fit), "predict": (one.predict, rest.predict)}
    return {
        work: "one" if clearly_longer(b, a) else "rest" if clearly_longer(a, b) else "neither"
        for work, (a, b) in times.items()
    }


async def report(context: Context) -> Draft:
    evaluation = context.evaluation
    models = {model.name: model for model in (await evaluation.dummy(), *evaluation.models)}
    timed = await asyncio.gather(*(_time(evaluation, model) for model in models.values()))
    neighbours, strategies = await asyncio.gather(_neighbours(context), _strategies(context))
    finished = [(each.model, each.large) for each in timed if isinstance(each.large, Timing)]
    ranked = [model for model, _ in finished]
    fit, predict = [t.fit for _, t in finished], [t.predict for _, t in finished]
    values = {
        "timed": timed,
        "finished": finished,
        "outcomes": [outcome for each in timed for outcome in (each.small, each.large)],
        "sizes": compute.model_sizes(context.data),
        "queries": min(compute.QUERIES, len(context.data.test)),
        "patience": compute.PATIENCE,
        "clear": (CLEAR_FACTOR, CLEAR_GAP),
        "neighbours": neighbours,
        "strategies": strategies,
    }
    titles = [model.title for model in ranked]
    rows, storing, searching = zip(*neighbours["timings"], strict=True)
    figures = {
        "training-cost-models": public_plot(times_by_model, titles, fit, predict),
        "training-cost-neighbours": public_plot(times_by_rows, rows, storing, searching),
    }
    first, *_, last = neighbours["timings"]
    verdicts = {
        "slowest_fit": slowest(ranked, fit),
        "slow_starters": slow_starters(ranked, fit),
        "slowest_predict": slowest(ranked, predict),
        "pays_later": clearly_longer(last.predict, last.fit),
        "growth": growth(first, last),
        "faster": faster(strategies["one"], strategies["rest"]),
    }
    return Draft(values, figures, verdicts=verdicts)


async def _time(evaluation: Evaluation, model: Model) -> ModelTiming:
    subject.set(model.title)

    async def times() -> Sequence[Outcome]:
        # All models get the same rows.
        spec = replace((await evaluation.tuned(model)).spec, max_rows=None)
        return await evaluation.run(compute.time_model, evaluation.data, spec, compute.PATIENCE)

    outcomes = await attempt(model, times())
    if isinstance(outcomes, Failure):
        return ModelTiming(model, "failed", "failed")
    return ModelTiming(model, *outcomes)


async def _neighbours(context: Context) -> dict[str, Any]:
    example = await data_or_digits(context, len(context.data.train) >= _ENOUGH_ROWS)
    sample = example.data.sample(compute.NEIGHBOUR_ROWS, compute.NEIGHBOUR_QUERIES)
    timings = await context.run(compute.time_neighbours, sample)
    first, last = timings[0], timings[-1]
    return {
        "example": example,
        "sample": sample,
        "timings": timings,
        "distances": [each.rows * len(sample.test) for each in timings],
        "worked": worked(ln(n(last.predict) / first.predict) / ln(n(last.rows) / first.rows), 1),
    }


async def _strategies(context: Context) -> dict[str, Any]:
    suitable = context.data.trained_classes > 2 and len(context.data.train) >= _ENOUGH_ROWS
    example = await data_or_digits(context, suitable)
    sample = example.data.sample(compute.ROWS, compute.QUERIES)
    one, rest = await context.run(compute.time_strategies, sample, compute.PATIENCE)
    classes = sample.trained_classes
    rivals = {"one": one, "rest": rest, "classes": classes, "duels": duels(classes)}
    return {"example": example, "sample": sample, **rivals}


FINDING = Finding("Training Cost", "Reference", report, with_course=True)
