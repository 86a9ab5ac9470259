"""Experiments: every variation that was tried on these data and this split, against the best."""

import asyncio
import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal

from markupsafe import Markup as Markdown

from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.fitting.spec import BadModel, describe_estimator
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import ModelResult
from vaultgen.evaluation.uncertainty.intervals import Difference
from vaultgen.evaluation.uncertainty.verdicts import better
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft
from vaultgen.notes.topic import Finding
from vaultgen.settings import ModelSettings

from .compute import against_best, fingerprints, optimism
from .toml_lines import HIDDEN, settings_lines, table_of
from .tries import KEPT_WHOLE, Try, as_ledger, pack, read_tries, unpack, with_tries


@dataclass(frozen=True)
class ListedTry:
    """One row of the note's table."""

    number: int
    tried: Try
    current: bool  # Whether the settings hold it now.
    behind: Difference | None = None  # The best against this one.

    @property
    def summary(self) -> str:
        return ", ".join(line.removeprefix("params.") for line in self.tried.settings[1:])

    @property
    def toml(self) -> Markdown:
        return Markdown(table_of(self.tried.name, self.tried.title, self.tried.settings))

    @property
    def standing(self) -> Literal["best", "worse", "within noise", "cannot tell"]:
        if self.behind is None:
            return "best"
        if better(self.behind):
            return "worse"
        return "cannot tell" if self.behind.doubt else "within noise"


async def report(context: Context) -> Draft:
    evaluation = context.evaluation
    ranking = await evaluation.ranking()
    split, resamples = await context.run(
        fingerprints, ranking.baseline.cv.data, ranking.baseline.cv.design
    )
    scoring = _scoring(evaluation, resamples)
    fitted = {r.model.name: r for r in (*ranking.results, *ranking.unranked) if r.model.learns}
    declared = [model for model in context.settings.models if model.name in fitted]
    current = await asyncio.gather(
        *(_try(context, model, fitted[model.name], split, scoring) for model in declared)
    )
    tries = with_tries(read_tries(context.ledger), current)
    here = [each for each in tries if each.split == split]
    rows = _rows(here, current, scoring)
    scored = [row for row in rows if row.tried.scoring == scoring and row.tried.estimate]
    # Of equal scores, those of the settings come first, in the order of Model Comparison.
    place = {name: at for at, name in enumerate(fitted)}
    scored.sort(key=lambda r: (-r.tried.merit, place[r.tried.name] if r.current else len(place)))
    noise = ranking.entries[ranking.baseline].estimate.noise
    estimates = [unpack(row.tried.estimate, noise) for row in scored if row.tried.estimate]
    gaps = await context.run(against_best, estimates) if estimates[1:] else []
    ranked = scored[:1] + [replace(r, behind=gap) for r, gap in zip(scored[1:], gaps, strict=True)]
    level = [e for e, row in zip(estimates, ranked, strict=True) if row.standing != "worse"]
    luck = optimism(level) if level else 0.0
    forgotten = {each.variation for each in here} - {row.tried.variation for row in rows}
    rivals = [row.tried for row in ranked]
    rivals += [each for each in here if each.variation in forgotten and each.scoring == scoring]
    searches = [each.candidates for each in rivals if each.candidates > 1]
    values = {
        "rows": rows,
        "ranked": ranked,
        "unscored": [row for row in rows if row not in scored],
        "sample": ranking.baseline.cv.data,
        "lower_is_better": evaluation.metric.sign < 0,
        "searches": len(searches),
        "candidates": sum(searches),
        "luck": luck if round(luck, 4) else None,
        "doubts": list(
            dict.fromkeys(r.behind.doubt for r in ranked if r.behind and r.behind.doubt)
        ),
        "forgotten": len(forgotten),
        "kept": KEPT_WHOLE,
        "elsewhere": len({(each.split, each.variation) for each in tries if each.split != split}),
        "hidden": any(f'"{HIDDEN}' in line for row in rows for line in row.tried.settings),
    }
    verdicts = {
        "tries": len(rivals),
        "best": ranked[0].number if ranked else None,
        "best_is_current": bool(ranked) and ranked[0].current,
        "standings": {row.number: row.standing for row in ranked},
        "lead": lead(Counter(row.standing for row in ranked[1:])),
    }
    return Draft(values, verdicts=verdicts, ledger=as_ledger(tries))


def lead(others: Counter[str]) -> Literal["alone", "clear", "partly", "unclear"]:
    """Whether the best try is shown to beat the others, which are counted by their standing."""
    if not others:
        return "alone"
    return "clear" if set(others) == {"worse"} else "partly" if others["worse"] else "unclear"


def _rows(here: Sequence[Try], current: Sequence[Try], scoring: str) -> list[ListedTry]:
    """A row for each variation, in the order tried. A model of the settings has its new name."""
    now = {each.variation: each for each in reversed(current)}
    titles = {(each.name, each.settings[:1]): each.title for each in current}
    rows = []
    for number, variation in enumerate(dict.fromkeys(each.variation for each in here), 1):
        if entries := [each for each in here if each.variation == variation and each.name]:
            tried = now.get(variation) or next(
                (each for each in entries if each.scoring == scoring), entries[-1]
            )
            title = titles.get((tried.name, tried.settings[:1]), tried.title)
            rows.append(ListedTry(number, replace(tried, title=title), variation in now))
    return rows


async def _try(
    context: Context, settings: ModelSettings, result: ModelResult, split: str, scoring: str
) -> Try:
    evaluation = context.evaluation
    standing = (await evaluation.ranking()).entries.get(result)
    return Try(
        split,
        await _variation(context, settings, result.model),
        scoring,
        candidates=len(result.model.candidates) or 1,
        name=settings.name,
        title=settings.title,
        settings=settings_lines(settings),
        code=result.model.spec.code[:6],
        metric=evaluation.metric.title,
        sign=evaluation.metric.sign,
        estimate=pack(standing.estimate) if standing else None,
    )


async def _variation(context: Context, settings: ModelSettings, model: Model) -> str:
    """A hash of what the model does. Its name, its file's place and spelt-out defaults are not."""
    spec = model.spec
    params = {key: value for key, value in settings.params.items() if key not in settings.search}
    if params and model.kind:
        with suppress(BadModel):  # It cannot be made without them.
            bare = replace(spec, params={})
            usual = (await context.run(describe_estimator, bare, context.settings.seed)).params
            params = {key: value for key, value in params.items() if usual.get(key) != repr(value)}
    estimator = spec.class_name if spec.file else spec.estimator
    return _hash(estimator, spec.code, params, settings.search, spec.scale, spec.max_rows)


def _scoring(evaluation: Evaluation, resamples: str) -> str:
    """A hash of all that decides how a model is scored."""
    metric, recall = evaluation.metric, evaluation.threshold_goal.target_recall
    one_sided = metric.name == "cost" or (
        metric.name == "average_precision" and len(evaluation.data.labels) == 2
    )
    goal = metric.costs and (float(metric.costs.miss), float(metric.costs.false_alarm), recall)
    return _hash(metric.name, metric.positive if one_sided else None, goal, resamples)


def _hash(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=str).encode()).hexdigest()[:16]


FINDING = Finding("Experiments", "Reference", report)
