"""Ranks the models by one metric, and compares them with each other and with the dummy."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np

from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.metrics.metric import Metric
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import ModelResult
from vaultgen.evaluation.thresholds.thresholded import Thresholded, class_shares
from vaultgen.evaluation.uncertainty.folds import fold_estimates
from vaultgen.evaluation.uncertainty.intervals import (
    Comparison,
    Difference,
    Estimate,
    compare,
    contrast,
)
from vaultgen.evaluation.uncertainty.verdicts import Verdict, beats_dummy, better, tied
from vaultgen.jobs.run import Runner


@dataclass(frozen=True, eq=False)
class RankingEntry:
    """One model's scores by the ranking's metric."""

    estimate: Estimate  # The mean over the folds.
    test: float  # NaN if the test set leaves the metric undefined.
    against_dummy: Difference
    against_chance: Difference


class RunnersUp(NamedTuple):
    """The models that the winner is not shown to beat, grouped by the reason."""

    equal: list[Model]
    undecided: dict[str, list[Model]]  # By the reason why the data cannot tell.
    unproven: list[Model]  # Nor are these shown to beat the dummy.


@dataclass(frozen=True, eq=False)
class Ranking:
    """The models that could be fitted, compared on the same folds."""

    metric: Metric
    results: tuple[ModelResult, ...]  # Best first. May be empty.
    unranked: tuple[ModelResult, ...]  # The metric needs probabilities, and these give none.
    baseline: ModelResult  # Ignores the features, whatever the settings hold.
    entries: dict[ModelResult, RankingEntry]  # In the order of `comparison`.
    comparison: Comparison
    flags_all: bool  # Whether the baseline answers every row with the positive class.

    @property
    def compared(self) -> tuple[ModelResult, ...]:
        """All the models in the comparison, the dummy included."""
        return tuple(self.entries)

    @property
    def winner(self) -> ModelResult:
        return self.results[0] if self.results else self.baseline

    @property
    def unbeaten(self) -> tuple[ModelResult, ...]:
        """The other models that the winner is not shown to beat."""
        return tuple(r for r in self.results[1:] if not better(self.between(self.winner, r)))

    @property
    def tied(self) -> tuple[ModelResult, ...]:
        """The unbeaten models that could replace the winner.

        If any model beats the dummy, these must beat it too.
        """
        return tuple(r for r in self.unbeaten if self.lead == "none" or self.beats_dummy(r))

    @property
    def lead(self) -> Literal["none", "tied", "clear", "alone"]:
        """How the winner stands.

        "none": no model beats the dummy. "tied": it is not shown to beat every rival. "clear": it
        is. "alone": it has no rival.
        """
        if not any(map(self.beats_dummy, self.results)):
            return "none"
        rivals = [result for result in self.results[1:] if result.model.learns]
        return "tied" if self.unbeaten else "clear" if rivals else "alone"

    @property
    def promising(self) -> bool:
        """Whether the winner is worth recommending, even if its lead is within noise."""
        ahead = self.entries[self.winner].against_dummy.lead > 0
        return self.lead != "none" or (ahead and self.informed(self.winner))

    def informed(self, result: ModelResult) -> bool:
        """Whether it tells the classes apart better than blind guessing."""
        return bool(better(self.entries[result].against_chance))

    @property
    def runners_up(self) -> RunnersUp:
        runners_up = RunnersUp([], {}, [r.model for r in self.unbeaten if r not in self.tied])
        for result in self.tied:
            call, doubt = self.equals_winner(result), self.between(self.winner, result).doubt
            because = doubt or "the gap is within noise"
            (runners_up.equal if call else runners_up.undecided.setdefault(because, [])).append(
                result.model
            )
        return runners_up

    def score(self, result: ModelResult) -> float:
        """The model's cross-validated score: the mean over all folds."""
        return self.entries[result].estimate.value

    def interval(self, result: ModelResult) -> tuple[float, float]:
        return self.entries[result].estimate.interval

    def test_score(self, result: ModelResult) -> float | None:
        score = self.entries[result].test
        return None if np.isnan(score) else score

    def between(self, first: ModelResult, second: ModelResult) -> Difference:
        """The first model's score less the second's, with its noise margin."""
        if second is self.baseline:
            return self.entries[first].against_dummy
        if first is self.baseline:
            seen = self.entries[second].against_dummy
            return replace(seen, first=seen.second, second=seen.first)
        return self.comparison.between(self.compared.index(first), self.compared.index(second))

    def equals_winner(self, result: ModelResult) -> Verdict:
        headroom = abs(self.metric.perfect - self.score(self.baseline))
        return tied(self.between(self.winner, result), headroom)

    def beats_dummy(self, result: ModelResult) -> Verdict:
        entry = self.entries[result]
        return beats_dummy(entry.against_dummy, entry.against_chance)


async def rank(
    run: Runner,
    data: Dataset,
    metric: Metric,
    predictions: Mapping[ModelResult, Thresholded],
    unranked: tuple[ModelResult, ...],
) -> Ranking:
    """Ranks the models by their `predictions`, whose first entry is the dummy."""
    baseline = next(iter(predictions))
    folds = [each.folds for each in predictions.values()]
    judged, comparison = await run(judge, baseline.cv.data, metric, folds)
    entries = {
        result: RankingEntry(own, metric.of(data.test.y, given.test, len(data.labels)), *against)
        for (result, given), (own, *against) in zip(predictions.items(), judged, strict=True)
    }
    declared = [result for result in predictions if result.model.declared]
    declared.sort(key=lambda result: -metric.sign * entries[result].estimate.value)
    flags_all = bool((predictions[baseline].oof.predicted == metric.positive).all())
    return Ranking(metric, tuple(declared), unranked, baseline, entries, comparison, flags_all)


def judge(
    data: Dataset, metric: Metric, models: Sequence[Sequence[Predictions]]
) -> tuple[list[tuple[Estimate, Difference, Difference]], Comparison]:
    """Each model's score and its leads over the dummy and over chance, and their comparison.

    `models` holds each one's predictions in every fold. The first is the dummy.
    """
    # Neither of these can be raised by blind guessing.
    fair = Metric("balanced_accuracy" if metric.uses_labels else "roc_auc", metric.positive)
    guesses = [class_shares(data, len(fold.held)) for fold in data.all_folds]
    chance, *informed = fold_estimates(data, fair, [guesses, *models])
    scores = informed if fair == metric else fold_estimates(data, metric, models)
    tries = max(1, len(models) - 1)
    judged = [
        (own, contrast(own, scores[0], tries), contrast(fairly, chance, tries))
        for own, fairly in zip(scores, informed, strict=True)
    ]
    return judged, compare(scores)
