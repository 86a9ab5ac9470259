"""The threshold at which a model predicts, and whether the winner owes its place to that."""

from typing import Literal, NamedTuple

from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.metrics.metric import Metric, suited_metric
from vaultgen.evaluation.metrics.scores import Counts
from vaultgen.evaluation.ranking import Ranking
from vaultgen.evaluation.results import ModelResult
from vaultgen.evaluation.thresholds.choice import best_threshold_score
from vaultgen.evaluation.uncertainty.verdicts import better

Basis = Literal["costs", "recall", "both", "wrapper", "usual", "labels only", "many classes"]


class OperatingPoint(NamedTuple):
    """A model's threshold for new rows, where it comes from, and the outcomes there."""

    basis: Basis
    value: float | None
    score_name: str
    in_folds: list[float]  # Those that the first round's folds were answered with.
    oof: Counts  # Of the positive class against the rest.
    test: Counts
    predictions: Predictions  # Out of fold, with the scores that `value` applies to.

    @property
    def tuned(self) -> bool:
        """Whether vaultgen chose the threshold, for costs or a target recall."""
        return self.basis in ("costs", "recall", "both")


async def operating_point(evaluation: Evaluation, result: ModelResult) -> OperatingPoint:
    """The model's operating point for the positive class."""
    decided = await evaluation.thresholded(result)
    given, positive, goal = result.cv.predictions, evaluation.positive, evaluation.threshold_goal
    usual, wrapper = 0.5 * given.probabilities, result.fit.learned.threshold
    basis: Basis
    value = decided.threshold
    if value is not None:
        basis = "recall" if not goal.costs else "both" if goal.target_recall else "costs"
    elif given.scores is None:
        basis = "labels only"
    elif len(evaluation.data.labels) > 2:
        basis = "many classes"
    elif wrapper:
        basis = "wrapper"
        mirrored = wrapper.probability - wrapper.value
        value = wrapper.value if wrapper.positive == positive else mirrored
    else:
        basis, value = "usual", usual
    probability = wrapper.probability if wrapper and basis == "wrapper" else given.probabilities
    return OperatingPoint(
        basis,
        value,
        "probability" if probability else "decision score",
        sorted(each for each in decided.thresholds[: len(result.cv.fits)] if each is not None),
        Counts.of(result.cv.truth == positive, decided.oof.predicted == positive),
        Counts.of(evaluation.data.test.y == positive, decided.test.predicted == positive),
        decided.chosen_on or given,
    )


class WinByThreshold(NamedTuple):
    """Shows that another model would match the winner, given a better threshold."""

    threshold_free: Ranking  # By a metric that needs no threshold. Its winner is the rival.
    best_score: float  # The rival's score by the chosen metric, at its best threshold.


async def win_by_threshold(evaluation: Evaluation) -> WinByThreshold | None:
    """The evidence that the winner leads only by its default threshold, or None."""
    ranking = await evaluation.ranking()
    if (
        len(evaluation.data.labels) > 2
        or not evaluation.metric.uses_labels
        or ranking.lead == "none"
    ):
        return None
    threshold_free = await evaluation.ranking(
        Metric(suited_metric(evaluation.data, evaluation.positive), evaluation.positive)
    )
    winner, rival = ranking.winner, threshold_free.winner
    scores = rival.cv.predictions.scores
    # Where neither metric tells the two apart, there is no lead to explain.
    told = better(ranking.between(winner, rival)) or better(threshold_free.between(rival, winner))
    if not told or scores is None:
        return None
    truth = rival.cv.truth == evaluation.positive
    best_score = await evaluation.run(
        best_threshold_score, truth, scores[:, evaluation.positive], evaluation.metric.label_metric
    )
    return (
        WinByThreshold(threshold_free, best_score) if best_score >= ranking.score(winner) else None
    )
