"""A learning curve over all folds, and what it says beside the other models' curves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from vaultgen.data.dataset import Dataset, Fold
from vaultgen.evaluation.fitting.fits import FitFailed, Predictions
from vaultgen.evaluation.inspection.probes import Probe, Refit
from vaultgen.evaluation.metrics.metric import Metric
from vaultgen.evaluation.metrics.scores import out_of_fold
from vaultgen.evaluation.uncertainty.intervals import (
    Difference,
    Estimate,
    contrast,
    contrast_with_baseline,
    estimate,
    estimates,
)
from vaultgen.evaluation.uncertainty.model_verdicts import (
    KEPT,
    Rival,
    more_data_help,
    overfits,
    underfits,
)
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign
from vaultgen.evaluation.uncertainty.verdicts import Verdict, better


@dataclass(frozen=True, eq=False)
class CurvePoint:
    rows: int  # Trained on, in the average fold.
    held: Estimate
    seen: float | None  # On rows that it was trained on, where that was measured.


class LeadOverChance(NamedTuple):
    """Over guessing, by a metric in which a useful model keeps much of a perfect training score."""

    seen: Estimate
    held: Estimate
    chance: float


@dataclass(frozen=True, eq=False)
class LearningCurve:
    metric: Metric
    points: tuple[CurvePoint, ...]  # From the fewest rows up.
    probed: CurvePoint  # The largest whose training rows were scored.
    seen: Estimate  # Its score on those.
    chance: float
    rows: int  # In all the folds together.
    lead: LeadOverChance  # At the probed size.


class Diagnosis(NamedTuple):
    curve: LearningCurve
    overfits: Verdict
    underfits: Verdict
    more_data: Verdict
    rival: int | None  # The position of the model that shows it to overfit or to underfit.
    dip: CurvePoint | None  # The lowest of the points that lie clearly below an earlier one.
    gap: Difference  # The training score, against the held-out one.
    gain: Difference | None  # Of the curve's last step.


def learning_curve(
    data: Dataset, metric: Metric, probes: Sequence[Probe], beyond: tuple[int, Predictions] | None
) -> LearningCurve:
    """`beyond` is a further point: the answers for the same rows after training on so many."""
    design, classes = SamplingDesign.held_out(data), len(data.labels)
    # A size counts only if every fold could be fitted at it.
    sizes = list(zip(*(probe.trials for probe in probes), strict=False))[::-1]
    rows = [round(np.mean([trial.rows for trial in trials])) for trials in sizes]
    answers = [out_of_fold(data.folds, [trial.held for trial in trials]) for trials in sizes]
    recalled = [_recalled(data, trials) for trials in sizes]
    if recalled[-1] is None:
        raise FitFailed("it trains on too few rows to be scored on them")
    own = [metric.of(each[0].truth, each[1], classes) if each else np.nan for each in recalled]
    seen = [None if np.isnan(score) else score for score in own]
    if beyond and beyond[0] >= 2 * rows[-1]:
        rows, answers, seen = [*rows, beyond[0]], [*answers, beyond[1]], [*seen, None]
    held = estimates(design, metric, [metric.statistic(design.truth, a, classes) for a in answers])
    points = tuple(map(CurvePoint, rows, held, seen))
    (known, given), probed = recalled[-1], len(sizes) - 1
    trained = _with_folds(estimate(known, metric, given), len(held[0].folds))
    guess = Predictions(np.zeros(len(design.truth), dtype=int), None, False)
    chance = metric.of(design.truth, guess, classes)
    lead = LeadOverChance(trained, held[probed], chance)
    if metric.name == "average_precision":
        area = replace(metric, name="roc_auc")
        on_known = _with_folds(estimate(known, area, given), len(held[0].folds))
        lead = LeadOverChance(on_known, estimate(design, area, answers[probed]), 0.5)
    return LearningCurve(metric, points, points[probed], trained, chance, len(data.train), lead)


def diagnose(curve: LearningCurve, others: Sequence[LearningCurve]) -> Diagnosis:
    held, top, tries = curve.probed.held, curve.points[-1].held, max(1, len(others))
    rivals = [
        Rival(
            contrast(other.probed.held, held, tries),
            contrast(curve.seen, other.seen),
            contrast(other.probed.held, curve.seen, tries),
            other.points[-1].held.value > top.value,
        )
        for other in others
    ]
    headroom, dip = 1 - curve.chance, _dip(curve.points)
    gap = contrast(curve.seen, held)
    over = overfits(gap, _memorises(curve.lead, len(others) + 1), rivals, headroom)
    under = underfits(curve.seen, rivals, headroom)
    gains = [contrast(top, point.held) for point in curve.points[:-1]]
    more = more_data_help(gains, dip is not None, headroom)
    telling = [
        at for at, rival in enumerate(rivals) if rival.out_of_reach or (over and rival.looser)
    ]
    best = max(telling, key=lambda at: rivals[at].lead.first, default=None)
    return Diagnosis(curve, over, under, more, best, dip, gap, gains[-1] if gains else None)


def _recalled(data: Dataset, trials: Sequence[Refit]) -> tuple[SamplingDesign, Predictions] | None:
    """The fits' answers for rows that they were trained on."""
    if not any(len(trial.recalled) for trial in trials):
        return None
    folds = tuple(Fold(f.train, t.recalled) for f, t in zip(data.folds, trials, strict=True))
    dealt, held_out = replace(data, folds=folds), SamplingDesign.held_out(data)
    design = replace(SamplingDesign.held_out(dealt), inflation=held_out.inflation)
    if not data.ordered:  # Then each fold's two scores are of the same rows.
        design = replace(design, folds=held_out.folds[np.isin(data.held, dealt.held)])
    return design, out_of_fold(folds, [trial.seen for trial in trials])


def _with_folds(score: Estimate, count: int) -> Estimate:
    """Under a small `max_rows`, a fold may have been dealt none of its own training rows."""
    if len(score.folds) == count:
        return score
    return replace(score, folds=np.full(count, np.nan), sturdy=None)


def _memorises(lead: LeadOverChance, models: int) -> bool:
    def part(share: float) -> Estimate:
        """So much of the way from guessing to the training score."""
        value, draws, folds = (
            lead.chance + share * (np.asarray(each) - lead.chance)
            for each in (lead.seen.value, lead.seen.draws, lead.seen.folds)
        )
        return replace(lead.seen, value=float(value), draws=draws, folds=folds, sturdy=None)

    learns = better(contrast_with_baseline(lead.held, part(0), models))
    return bool(better(contrast(part(KEPT), lead.held))) and not learns


def _dip(points: Sequence[CurvePoint]) -> CurvePoint | None:
    pairs = list(combinations(points, 2))
    low = [late for early, late in pairs if better(contrast(early.held, late.held, len(pairs)))]
    return min(low, key=lambda point: point.held.value, default=None)
