"""What a model's results say of its search. templates/notes/findings/_search.j2 words it."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from vaultgen.evaluation.models import Candidate
from vaultgen.evaluation.results import Failure, FoldChoice, ModelResult, Search, Trial
from vaultgen.evaluation.thresholds.thresholded import as_predicted
from vaultgen.evaluation.tuning.candidates import candidate_estimates
from vaultgen.evaluation.tuning.nested import INNER_FOLDS
from vaultgen.evaluation.uncertainty.folds import fold_score
from vaultgen.evaluation.uncertainty.intervals import Estimate, leads_over
from vaultgen.evaluation.uncertainty.verdicts import better
from vaultgen.notes.context import Context
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft, public_plot
from vaultgen.notes.public_plots import NO_RESULT
from vaultgen.plots.validation import ValidationCurve, ValidationPoint, validation_curves

_FIGURE = "search"
_FEWEST_FOR_A_TREND = 3


class RangeEnd(NamedTuple):
    """A final value beyond which nothing was tried."""

    name: str
    end: Literal["smallest", "largest"]


class Untried(NamedTuple):
    """A candidate that could be fitted in every fold, but not within some."""

    candidate: Candidate
    folds: list[int]  # From 1.
    reason: str


async def search_report(context: Context, outcome: ModelResult | Failure) -> Draft:
    """The section on the model's search, as a draft to merge into that of its Results."""
    if not outcome.model.candidates:
        return Draft({"searched": None})
    if isinstance(outcome, Failure):
        return Draft({"searched": {"search": None}}, {_FIGURE: NO_RESULT})
    search, cv = outcome.search, outcome.cv
    assert search, "a model with candidates has searched"
    criterion, metric = search.criterion, search.criterion.metric
    scored = [[fit.scored for fit in trial.cv.all_fits] for trial in search.trials]
    found = await context.run(candidate_estimates, criterion, cv.data, scored)
    estimates = dict(zip(search.trials, found, strict=True))
    costed = metric.name == "cost"
    decided = await context.evaluation.thresholded(outcome) if costed else as_predicted(outcome)
    nested = fold_score(cv.data, metric, decided.folds)
    beaten = await _beaten(context, search, estimates)
    curves, partly_tried = list(profiles(search, estimates)), untried(cv.choices)
    values = {
        "search": search,
        "cv": cv,
        "metric": metric,
        "tried": len(outcome.model.candidates),
        "inner_folds": INNER_FOLDS,
        "nested": nested,
        "scores": [(t, estimates[t], t in beaten) for t in search.trials],
        "beaten": len(beaten),
        "rivals": len(search.trials) - 1,
        "untried": partly_tried,
        "reasons": [each.reason for each in search.left_out]
        + [each.reason for each in partly_tried],
        "profiles": curves,
    }
    verdicts = {
        "folds_agree": agreement(search.best.candidate, cv.choices),
        "flattery": flattery(search.best.score, nested, metric.sign),
        "values_matter": values_matter(len(beaten), len(search.trials) - 1),
        "edges": [edge for curve in curves if (edge := edge_of(curve, search, beaten))],
    }
    figure = public_plot(validation_curves, curves, nested, metric.title)
    return Draft({"searched": values}, {_FIGURE: figure}, verdicts=verdicts)


def agreement(
    final: Candidate, choices: Sequence[FoldChoice]
) -> Literal["with the final", "with each other", "no"]:
    """What the folds' choices agree with."""
    labels = {each.candidate.label for each in choices}
    if len(labels) > 1:
        return "no"
    return "with the final" if labels == {final.label} else "with each other"


def flattery(best: float, nested: float, sign: int) -> Literal["same", "better", "worse"]:
    """The best candidate's score beside the nested one, as both are printed."""
    if rate(best) == rate(nested):
        return "same"
    return "better" if sign * (best - nested) > 0 else "worse"


def values_matter(beaten: int, rivals: int) -> Literal["alone", "all", "some", "cannot tell"]:
    """How many of the other candidates the final one is shown to beat."""
    if not beaten:
        return "cannot tell" if rivals else "alone"
    return "all" if beaten == rivals else "some"


def edge_of(profile: ValidationCurve, search: Search, beaten: Sequence[Trial]) -> RangeEnd | None:
    """The end of the range at which the final value lies, if the score improves towards it."""
    falls = any(_in_line(trial, search.best, profile.name) for trial in beaten)
    if not (profile.numeric and falls) or len(profile.values) < _FEWEST_FOR_A_TREND:
        return None
    if profile.final.place == len(profile.values) - 1:
        return RangeEnd(profile.name, "largest")
    return None if profile.final.place else RangeEnd(profile.name, "smallest")


def untried(choices: Sequence[FoldChoice]) -> list[Untried]:
    found: dict[Candidate, Untried] = {}
    for number, choice in enumerate(choices, start=1):
        for candidate, reason in choice.left_out:
            found.setdefault(candidate, Untried(candidate, [], reason)).folds.append(number)
    return list(found.values())


def profiles(search: Search, estimates: Mapping[Trial, Estimate]) -> Iterator[ValidationCurve]:
    """A validation curve for each parameter that varies or, if none does, for the first."""
    best = search.best
    every = [each.candidate for each in search.trials] + [
        each.candidate for each in search.left_out
    ]
    tried = {name: [*dict.fromkeys(c.values[name] for c in every)] for name in every[0].values}
    for name in [name for name, values in tried.items() if len(values) > 1] or [*tried][:1]:
        numeric = all(map(_is_number, tried[name]))
        values = sorted(tried[name], key=float) if numeric else tried[name]
        points = {
            trial: ValidationPoint(
                values.index(trial.candidate.values[name]), trial.score, *each.interval
            )
            for trial, each in estimates.items()
        }
        through = [trial for trial in points if _in_line(trial, best, name)]
        line = sorted(points[trial] for trial in through)
        others = tuple((p.place, p.score) for trial, p in points.items() if trial not in through)
        yield ValidationCurve(name, tuple(values), numeric, tuple(line), others, points[best])


async def _beaten(
    context: Context, search: Search, estimates: Mapping[Trial, Estimate]
) -> list[Trial]:
    """The trials that the best one beats."""
    others = [trial for trial in search.trials if trial is not search.best]
    gaps = await context.run(leads_over, estimates[search.best], [estimates[t] for t in others])
    return [trial for trial, gap in zip(others, gaps, strict=True) if better(gap)]


def _in_line(trial: Trial, best: Trial, name: str) -> bool:
    """Whether it differs from the best in this parameter at most."""
    final = best.candidate.values
    return all(value == final[key] for key, value in trial.candidate.values.items() if key != name)


def _is_number(written: str) -> bool:
    try:
        return not math.isnan(float(written))
    except ValueError:
        return False
