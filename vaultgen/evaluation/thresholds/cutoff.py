"""The threshold at which a model answers, and whether the winner owes its place to that."""

from typing import Literal, NamedTuple

from vaultgen.evaluation.core import Study
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.metrics.metric import Measure, suited_metric
from vaultgen.evaluation.metrics.scores import Counts
from vaultgen.evaluation.ranking import Ranking
from vaultgen.evaluation.results import ModelResult
from vaultgen.evaluation.thresholds.choice import best_cut
from vaultgen.evaluation.uncertainty.verdicts import better
from vaultgen.notes.formats import cutoff

Basis = Literal["costs", "recall", "both", "wrapper", "usual", "labels only", "many classes"]


class Cutoff(NamedTuple):
    basis: Basis
    value: float | None
    score_name: str
    in_folds: list[float]  # Those that the folds chose for themselves.
    oof: Counts  # Of the positive class against the rest.
    test: Counts
    answers: Predictions  # Out of fold, with the scores that `value` cuts.

    @property
    def tuned(self) -> bool:
        return self.basis in ("costs", "recall", "both")


async def cut_of(study: Study, result: ModelResult) -> Cutoff:
    decided = await study.decision(result)
    given, positive, goal = result.cv.predictions, study.positive, study.settings.evaluation
    usual, wrapper = 0.5 * given.probabilities, result.fit.learned.threshold
    basis: Basis
    value = decided.threshold
    if value is not None:
        basis = "recall" if not goal.costs else "both" if goal.target_recall else "costs"
    elif given.scores is None:
        basis = "labels only"
    elif len(study.data.labels) > 2:
        basis = "many classes"
    elif wrapper:
        basis = "wrapper"
        mirrored = wrapper.probability - wrapper.value
        printed = cutoff(wrapper.value if wrapper.positive == positive else mirrored)
        value = float(printed.replace(",", ""))
    else:
        basis, value = "usual", usual
    probability = wrapper.probability if wrapper and basis == "wrapper" else given.probabilities
    return Cutoff(
        basis,
        value,
        "probability" if probability else "decision score",
        sorted(each for each in decided.thresholds if each is not None),
        Counts.of(result.cv.truth == positive, decided.oof.predicted == positive),
        Counts.of(study.data.test.y == positive, decided.test.predicted == positive),
        decided.chosen_on or given,
    )


class LuckyCut(NamedTuple):
    fair: Ranking  # By a metric that needs no threshold. Its winner is the rival.
    recut: float  # The rival's score by the chosen metric, at its best threshold.


async def lucky_cut(study: Study) -> LuckyCut | None:
    ranking = await study.ranking()
    if len(study.data.labels) > 2 or not study.measure.judges_own_answers or ranking.lead == "none":
        return None
    fair = await study.ranking(Measure(suited_metric(study.data, study.positive), study.positive))
    crowned, rival = ranking.winner, fair.winner
    scores = rival.cv.predictions.scores
    # Where neither metric tells the two apart, nothing was crowned.
    told = better(ranking.between(crowned, rival)) or better(fair.between(rival, crowned))
    if not told or scores is None:
        return None
    truth = rival.cv.truth == study.positive
    recut = await study.run(best_cut, truth, scores[:, study.positive], study.lesson_metric)
    return LuckyCut(fair, recut) if recut >= ranking.score(crowned) else None
