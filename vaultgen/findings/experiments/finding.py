"""Experiments: every variation that was tried on these rows and folds, against the best."""

import asyncio
import hashlib
import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from markupsafe import Markup as Markdown

from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.fitting.spec import BadModel, describe_estimator
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import ModelResult
from vaultgen.evaluation.uncertainty.intervals import Difference, Noise, contrast, leads_over
from vaultgen.evaluation.uncertainty.verdicts import better
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft
from vaultgen.notes.topic import Finding
from vaultgen.settings import ModelSettings

from .compute import fingerprints, optimism
from .toml_lines import HIDDEN, settings_lines, table_of
from .tries import KEPT_WHOLE, Try, as_ledger, pack, read_tries, unpack, with_tries

_MOST_NAMED_COLUMNS = 200


@dataclass(frozen=True)
class ListedTry:
    """One row of the note's table."""

    number: int
    tried: Try
    current: bool  # Whether the settings hold it now.
    behind: Difference | None = None  # The best against this one.
    other_data: bool = False  # Whether its columns, or their values, were not today's.
    extra: tuple[str, ...] = ()  # The columns that it had and today's data lack,
    lacking: tuple[str, ...] = ()  # and the reverse.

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
    cv, features = ranking.baseline.cv, context.data.features
    split, family, resamples = await context.run(fingerprints, cv.data, cv.design)
    scoring = _scoring(evaluation, family, resamples)
    named = context.data.kind == "table" and len(features) <= _MOST_NAMED_COLUMNS
    columns = tuple(feature.name for feature in features if named)
    today = Try(split, "", scoring, rows=family, columns=columns)
    fitted = {r.model.name: r for r in (*ranking.results, *ranking.unranked) if r.model.learns}
    declared = [model for model in context.settings.models if model.name in fitted]
    current = await asyncio.gather(
        *(_try(context, model, fitted[model.name], today) for model in declared)
    )
    tries = with_tries(read_tries(context.ledger), current)
    here = [each for each in tries if each.split == split or each.rows == family]
    rows = _rows(here, current, today)
    scored = [row for row in rows if row.tried.scoring == scoring and row.tried.estimate]
    # Of equal scores, those of the settings come first, in the order of Model Comparison.
    place = {name: at for at, name in enumerate(fitted)}
    scored.sort(key=lambda r: (-r.tried.merit, place[r.tried.name] if r.current else len(place)))
    noise = ranking.entries[ranking.baseline].estimate.noise
    estimates = [unpack(row.tried.estimate, noise) for row in scored if row.tried.estimate]
    gaps = await context.run(leads_over, estimates[0], estimates[1:]) if estimates[1:] else []
    ranked = scored[:1] + [replace(r, behind=gap) for r, gap in zip(scored[1:], gaps, strict=True)]
    level = [e for e, row in zip(estimates, ranked, strict=True) if row.standing != "worse"]
    luck = optimism(level) if level else 0.0
    forgotten = {each.identity for each in here} - {row.tried.identity for row in rows}
    rivals = [row.tried for row in ranked]
    rivals += [each for each in here if each.identity in forgotten and each.scoring == scoring]
    searches = [each.candidates for each in rivals if each.candidates > 1]
    changes = await _column_changes(evaluation, ranked, noise)
    values = {
        "changes": changes,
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
        "elsewhere": len({each.identity for each in tries} - {each.identity for each in here}),
        "hidden": any(f'"{HIDDEN}' in line for row in rows for line in row.tried.settings),
    }
    verdicts = {
        "tries": len(rivals),
        "best": ranked[0].number if ranked else None,
        "best_is_current": bool(ranked) and ranked[0].current,
        "changes": {row.number: better(change).answer for _, row, change in changes},
        "standings": {row.number: row.standing for row in ranked},
        "lead": lead(Counter(row.standing for row in ranked[1:])),
    }
    return Draft(values, verdicts=verdicts, ledger=as_ledger(tries))


def lead(others: Counter[str]) -> Literal["alone", "clear", "partly", "unclear"]:
    """Whether the best try is shown to beat the others, which are counted by their standing."""
    if not others:
        return "alone"
    return "clear" if set(others) == {"worse"} else "partly" if others["worse"] else "unclear"


async def _column_changes(
    evaluation: Evaluation, ranked: Sequence[ListedTry], noise: Noise
) -> list[tuple[ListedTry, ListedTry, Difference]]:
    """For each earlier set of columns: a try in use, the same on that set, and their difference.

    It is the best of the tries in use that have such a partner.
    """
    changes = {}
    for now, then in product(ranked, ranked):
        alike = now.current and then.other_data and now.tried.variation == then.tried.variation
        if alike and then.tried.split not in changes and now.tried.estimate and then.tried.estimate:
            pair = unpack(now.tried.estimate, noise), unpack(then.tried.estimate, noise)
            changes[then.tried.split] = now, then, await evaluation.run(contrast, *pair)
    return list(changes.values())


def _rows(here: Sequence[Try], current: Sequence[Try], today: Try) -> list[ListedTry]:
    """A row for each try, in the order tried. A model of the settings has its new name."""
    now = {each.identity: each for each in reversed(current)}
    titles = {(each.name, each.settings[:1]): each.title for each in current}
    rows = []
    for number, identity in enumerate(dict.fromkeys(each.identity for each in here), 1):
        if entries := [each for each in here if each.identity == identity and each.name]:
            tried = now.get(identity) or next(
                (each for each in entries if each.scoring == today.scoring), entries[-1]
            )
            title = titles.get((tried.name, tried.settings[:1]), tried.title)
            row = ListedTry(number, replace(tried, title=title), identity in now)
            rows.append(row if tried.split == today.split else _beside(row, today.columns))
    return rows


def _beside(row: ListedTry, columns: tuple[str, ...]) -> ListedTry:
    """The row of a try on other data, with how its columns differ from these, if both are known."""
    then, now = (row.tried.columns, columns) if row.tried.columns and columns else ((), ())
    extra, lacking = (tuple(c for c in a if c not in b) for a, b in ((then, now), (now, then)))
    return replace(row, other_data=True, extra=extra, lacking=lacking)


async def _try(context: Context, settings: ModelSettings, result: ModelResult, today: Try) -> Try:
    evaluation = context.evaluation
    standing = (await evaluation.ranking()).entries.get(result)
    return replace(
        today,
        variation=await _variation(context, settings, result.model),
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


def _scoring(evaluation: Evaluation, rows: str, resamples: str) -> str:
    """A hash of all that decides how a model is scored."""
    metric, recall = evaluation.metric, evaluation.threshold_goal.target_recall
    one_sided = metric.name == "cost" or (
        metric.name == "average_precision" and len(evaluation.data.labels) == 2
    )
    goal = metric.costs and (float(metric.costs.miss), float(metric.costs.false_alarm), recall)
    return _hash(metric.name, metric.positive if one_sided else None, goal, rows, resamples)


def _hash(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True, default=str).encode()).hexdigest()[:16]


FINDING = Finding("Experiments", "Reference", report)
