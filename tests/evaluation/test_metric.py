import numpy as np
import pytest
from sklearn import metrics
from support.worlds import world

from vaultgen.evaluation.fitting.fits import Predictions
from vaultgen.evaluation.metrics.metric import Metric, choose_metric
from vaultgen.settings import Costs, EvaluationSettings

COSTS = Costs(5, 1)


def macro(area):
    def score(y, given, w):
        asked = [1] if y.max() == 1 else range(y.max() + 1)
        return np.mean([area(y == at, given.scores[:, at], sample_weight=w) for at in asked])

    return score


def of_answers(score, **options):
    return lambda y, given, w: score(y, given.predicted, sample_weight=w, **options)


def cost(y, given, w):
    (_, alarms), (misses, _) = metrics.confusion_matrix(
        y == 1, given.predicted == 1, sample_weight=w
    )
    return (5 * misses + alarms) / w.sum()


REFERENCE = {
    "accuracy": of_answers(metrics.accuracy_score),
    "balanced_accuracy": of_answers(metrics.balanced_accuracy_score),
    "f1_macro": of_answers(metrics.f1_score, average="macro"),
    "roc_auc": macro(metrics.roc_auc_score),
    "average_precision": macro(metrics.average_precision_score),
    "log_loss": lambda y, given, w: metrics.log_loss(y, given.scores, sample_weight=w),
    "cost": cost,
}


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("metric", REFERENCE)
def test_each_metric_is_scikit_learns_under_any_weights(metric, classes):
    random = np.random.default_rng(classes)
    truth = random.integers(classes, size=200)
    scores = random.multinomial(5, np.eye(classes)[truth] * 0.3 + 0.7 / classes) / 5  # Many ties.
    given, weights = Predictions(scores.argmax(axis=1), scores, True), random.poisson(1, (5, 200))
    found = Metric(metric, 1, COSTS).statistic(truth, given, classes)(weights * 1.0)
    assert found == pytest.approx([REFERENCE[metric](truth, given, each) for each in weights])


def test_one_class_alone_has_no_area():
    given = Predictions(np.zeros(4, int), np.ones((4, 2)), True)
    assert np.isnan(Metric("roc_auc").of(np.zeros(4, int), given, 2))


@pytest.mark.parametrize(
    ("kind", "settings", "metric"),
    [
        ("independent", {}, "roc_auc"),
        ("rare", {}, "average_precision"),
        ("rare", {"costs": COSTS}, "cost"),
        ("rare", {"costs": COSTS, "metric": "accuracy"}, "accuracy"),
    ],
)
def test_the_metric_suits_the_problem(kind, settings, metric):
    asked = EvaluationSettings(**settings)
    assert choose_metric(asked.metric, world(kind, 0, [1]), 1, asked.costs).name == metric
