"""The models side by side: each one's answers at its threshold, and their scores by one measure."""

from __future__ import annotations

import asyncio
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, NamedTuple

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.metrics.metric import Measure
from vaultgen.evaluation.metrics.scores import out_of_fold
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import Failure, ModelResult
from vaultgen.evaluation.thresholds.choice import Aim, choose_threshold, decide
from vaultgen.evaluation.thresholds.units import in_units_of_fit
from vaultgen.evaluation.tuning.nested import answers_within
from vaultgen.evaluation.uncertainty.intervals import (
    Comparison,
    Difference,
    Estimate,
    compare,
    estimate,
    over_blind,
)
from vaultgen.evaluation.uncertainty.verdicts import Call, beats_dummy, better, tied

if TYPE_CHECKING:
    from vaultgen.evaluation.core import Study


@dataclass(frozen=True, eq=False)
class Decision:
    """What a model answers once costs or a target recall have had their say."""

    oof: Predictions
    test: Predictions
    threshold: float | None = None  # For new rows. None where the model's own answers stand.
    thresholds: tuple[float | None, ...] = ()  # Each fold's, chosen without its held rows.
    chosen_on: Predictions | None = None  # What `threshold` was chosen on. Never to score.


@dataclass(frozen=True, eq=False)
class Standing:
    """One model, by the study's measure."""

    estimate: Estimate  # Out of fold.
    test: float  # NaN if the test set leaves the measure undefined.
    against_dummy: Difference
    against_chance: Difference


class Field(NamedTuple):
    """The models that the winner is not shown to beat."""

    equal: list[Model]
    undecided: dict[str, list[Model]]  # By the reason why the data cannot tell.
    unproven: list[Model]  # Nor are these shown to beat the dummy.


@dataclass(frozen=True, eq=False)
class Ranking:
    """The models that could be fitted, compared on the same out-of-fold rows."""

    measure: Measure
    results: tuple[ModelResult, ...]  # Best first. May be empty.
    unranked: tuple[ModelResult, ...]  # The measure needs probabilities, and these give none.
    baseline: ModelResult  # Ignores the features, whatever the settings hold.
    standings: dict[ModelResult, Standing]  # In the order of `comparison`.
    comparison: Comparison
    flags_all: bool  # Whether the baseline answers every row with the positive class.

    @property
    def entrants(self) -> tuple[ModelResult, ...]:
        return tuple(self.standings)

    @property
    def winner(self) -> ModelResult:
        return self.results[0] if self.results else self.baseline

    @property
    def unbeaten(self) -> tuple[ModelResult, ...]:
        """The other models that the winner is not shown to beat."""
        return tuple(r for r in self.results[1:] if not better(self.between(self.winner, r)))

    @property
    def tied(self) -> tuple[ModelResult, ...]:
        """Of those, the ones that could take its place: if any model beats the dummy, they do."""
        return tuple(r for r in self.unbeaten if self.lead == "none" or self.beats_dummy(r))

    @property
    def lead(self) -> Literal["none", "tied", "clear", "alone"]:
        """What sets the winner apart from the dummy and from the other models."""
        if not any(map(self.beats_dummy, self.results)):
            return "none"
        rivals = [result for result in self.results[1:] if result.model.learns]
        return "tied" if self.unbeaten else "clear" if rivals else "alone"

    @property
    def promising(self) -> bool:
        """Whether the winner is the best bet, even if its lead over the dummy is within noise."""
        ahead = self.standings[self.winner].against_dummy.lead > 0
        return self.lead != "none" or (ahead and self.informed(self.winner))

    def informed(self, result: ModelResult) -> bool:
        """Whether it tells the classes apart better than blind guessing."""
        return bool(better(self.standings[result].against_chance))

    @property
    def field(self) -> Field:
        field = Field([], {}, [r.model for r in self.unbeaten if r not in self.tied])
        for result in self.tied:
            call, doubt = self.equals_winner(result), self.between(self.winner, result).doubt
            because = doubt or "the gap is within noise"
            (field.equal if call else field.undecided.setdefault(because, [])).append(result.model)
        return field

    def score(self, result: ModelResult) -> float:
        return self.standings[result].estimate.value

    def interval(self, result: ModelResult) -> tuple[float, float]:
        return self.standings[result].estimate.interval

    def test_score(self, result: ModelResult) -> float | None:
        score = self.standings[result].test
        return None if np.isnan(score) else score

    def between(self, first: ModelResult, second: ModelResult) -> Difference:
        if second is self.baseline:
            return self.standings[first].against_dummy
        if first is self.baseline:
            seen = self.standings[second].against_dummy
            return replace(seen, first=seen.second, second=seen.first)
        return self.comparison.between(self.entrants.index(first), self.entrants.index(second))

    def equals_winner(self, result: ModelResult) -> Call:
        headroom = abs(self.measure.perfect - self.score(self.baseline))
        return tied(self.between(self.winner, result), headroom)

    def beats_dummy(self, result: ModelResult) -> Call:
        standing = self.standings[result]
        return beats_dummy(standing.against_dummy, standing.against_chance)


async def rank(study: Study, measure: Measure) -> Ranking:
    outcomes = await asyncio.gather(*map(study.result, (await study.dummy(), *study.models)))
    baseline = outcomes[0]
    assert isinstance(baseline, ModelResult), "a constant answer cannot fail"
    fitted = tuple(dict.fromkeys(r for r in outcomes if isinstance(r, ModelResult)))
    entrants = [result for result in fitted if measure.applies_to(result.cv.predictions)]
    design = baseline.cv.design
    # Neither of these can be raised by blind guessing.
    honest = Measure(
        "balanced_accuracy" if measure.judges_own_answers else "roc_auc", study.positive
    )

    async def standing(result: ModelResult) -> Standing:
        answers, idle = [await judged(study, measure, each) for each in (result, baseline)]
        own, dummy, informed, chance = await asyncio.gather(
            study.run(estimate, design, measure, answers.oof),
            study.run(estimate, design, measure, idle.oof),
            study.run(estimate, design, honest, answers.oof),
            study.run(estimate, design, honest, _constant(study, len(design.truth))),
        )
        tries = max(1, len(entrants) - 1)
        against = await asyncio.gather(
            study.run(over_blind, own, dummy, tries), study.run(over_blind, informed, chance, tries)
        )
        test = measure.of(study.data.test.y, answers.test, design.classes)
        return Standing(own, test, *against)

    standings = dict(zip(entrants, await asyncio.gather(*map(standing, entrants)), strict=True))
    comparison = await study.run(compare, [each.estimate for each in standings.values()])
    declared = [result for result in entrants if result.model.declared]
    declared.sort(key=lambda result: -measure.sign * standings[result].estimate.value)
    unranked = tuple(result for result in fitted if result not in standings)
    flags_all = bool(
        ((await judged(study, measure, baseline)).oof.predicted == study.positive).all()
    )
    return Ranking(measure, tuple(declared), unranked, baseline, standings, comparison, flags_all)


async def judged(study: Study, measure: Measure, result: ModelResult) -> Decision:
    """The answers and scores by which a measure judges a model."""
    if measure.metric == "cost":
        return await study.decision(result)
    return _unmoved(result) if measure.judges_own_answers else own_answers(study, result)


def own_answers(study: Study, result: ModelResult) -> Decision:
    """A dummy's scores differ a little from fold to fold, which must not pass for an order."""
    if result.model.learns:
        return _unmoved(result)
    oof, test = result.cv.predictions, result.fit.predictions
    oof, test = (
        replace(_constant(study, len(p.predicted)), predicted=p.predicted) for p in (oof, test)
    )
    return Decision(oof, test)


async def decision_of(study: Study, result: ModelResult) -> Decision:
    settings, cv, own = study.settings.evaluation, result.cv, own_answers(study, result)
    goal = Aim(settings.costs, settings.target_recall)
    if not (goal.costs or goal.recall) or own.oof.scores is None:
        return own

    async def threshold(truth: Ints, answers: Predictions) -> float | None:
        wanted = truth == study.positive
        if answers.scores is None or wanted.all() or not wanted.any():
            return None
        scores = answers.scores[:, study.positive]
        return await study.run(choose_threshold, wanted, scores, answers.probabilities, goal)

    async def in_fold(number: int) -> float | None:
        recipe, rows = cv.recipes[number], len(cv.data.folds[number].train)
        seconds = 2 * study.fit_seconds(recipe, cv.data, rows, None)
        work = study.run(answers_within, cv.data, recipe, number, seconds=seconds)
        inner = await study.attempt(result.model, work)
        return None if inner is None or isinstance(inner, Failure) else await threshold(*inner)

    basis = await _like_the_final_fit(study, result) if result.model.learns else own.oof
    final = await threshold(cv.truth, basis)
    test = decide(own.test, study.positive, final)
    if not result.model.learns:
        return Decision(decide(own.oof, study.positive, final), test, final, chosen_on=basis)
    thresholds = await asyncio.gather(*map(in_fold, range(len(cv.fits))))
    parts = [
        decide(fit.predictions, study.positive, each)
        for fit, each in zip(cv.fits, thresholds, strict=True)
    ]
    return Decision(out_of_fold(cv.data.folds, parts), test, final, tuple(thresholds), basis)


async def _like_the_final_fit(study: Study, result: ModelResult) -> Predictions:
    """Out of fold, with the final model's parameters and in the units of its scores."""
    cv, recipe = result.search.best.cv if result.search else result.cv, result.model.recipe
    if cv.predictions.probabilities:
        return cv.predictions
    seconds = 3 * study.fit_seconds(recipe, study.data, len(study.data.train), None)
    work = study.run(in_units_of_fit, cv.data, recipe, study.data, seconds=seconds)
    answers = await study.attempt(result.model, work)
    return cv.predictions if isinstance(answers, Failure) else answers


def _unmoved(result: ModelResult) -> Decision:
    return Decision(result.cv.predictions, result.fit.predictions)


def _constant(study: Study, rows: int) -> Predictions:
    shares = study.data.counts / len(study.data.train)
    return Predictions(np.full(rows, shares.argmax()), np.tile(shares, (rows, 1)), True)
