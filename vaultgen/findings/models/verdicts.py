"""What the results of any model say."""

from collections.abc import Sequence
from typing import Literal

from vaultgen.evaluation.inspection.importance import Importance
from vaultgen.evaluation.metrics.scores import Scores
from vaultgen.evaluation.ranking import Ranking
from vaultgen.evaluation.results import ModelResult
from vaultgen.plots.curves import NamedCurve

Mistakes = Literal["none", "one answer", "single", "all different", "shared lead", "one leads"]


def one_answer(scores: Scores) -> bool:
    """Whether the model predicts the same class for every row."""
    return bool(scores.predicted_counts.max() == scores.rows)


def mistakes(scores: Scores, counts: Sequence[int]) -> Mistakes:
    """How the mistakes are spread. `counts` are of the commonest kinds, largest first."""
    if not counts:
        return "none"
    if one_answer(scores):
        return "one answer"
    if counts[0] == 1:
        return "single" if scores.errors == 1 else "all different"
    return "shared lead" if counts[0] in counts[1:] else "one leads"


def ranking(lines: Sequence[NamedCurve]) -> Literal["perfect", "blind", "between"]:
    """How well the scores order the rows, by ROC AUC."""
    areas = {line.curve.roc_auc for line in lines}
    return "perfect" if areas == {1} else "blind" if areas == {0.5} else "between"


def standing(ranking: Ranking, result: ModelResult) -> str:
    """Whether it beats the dummy: a verdict's answer, "is" for the dummy, or "unranked"."""
    if result not in ranking.entries:
        return "unranked"
    return "is" if result is ranking.baseline else ranking.beats_dummy(result).answer


def default_threshold(result: ModelResult) -> Literal["tuned", "set", "usual", "top", "none"]:
    """Which threshold the model's `predict` uses. "top" means that the top score wins."""
    own, scores = result.fit.learned.threshold, result.fit.predictions.scores
    if own:
        return "tuned" if own.tuned else "set"
    if scores is None or (scores.argmax(axis=1) != result.fit.predictions.predicted).any():
        return "none"
    return "usual" if scores.shape[1] == 2 else "top"


def reliance(importance: Importance) -> Literal["unmoved", "too few", "within noise", "clear"]:
    """What the permutation importances show."""
    if not any(each.fall for each in importance.columns):
        return "unmoved"
    if importance.doubt:
        return "too few"
    return "clear" if importance.clear else "within noise"
