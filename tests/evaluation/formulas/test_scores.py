"""The formulas of scores, as the notes get them, against scikit-learn."""

import numpy as np
import pytest
from sklearn import metrics

from vaultgen.evaluation.formulas import decision, hamming_loss, subset_accuracy
from vaultgen.evaluation.metrics.formulas import f1, f_beta, specificity
from vaultgen.evaluation.metrics.scores import Counts, Scores, curve

ACTUAL, PREDICTED = np.random.default_rng(0).random((2, 200)) < [[0.3], [0.4]]
COUNTS = Counts.of(ACTUAL, PREDICTED)
# The last class is predicted, but has no rows of its own.
TRUTH, ANSWERS = np.random.default_rng(0).integers([[3], [4]], size=(2, 200))


def test_the_rates_of_two_classes():
    assert list(COUNTS) == metrics.confusion_matrix(ACTUAL, PREDICTED).ravel().tolist()
    for name in "accuracy", "precision", "recall", "f1":
        expected = getattr(metrics, f"{name}_score")(ACTUAL, PREDICTED)
        assert getattr(COUNTS, name) == pytest.approx(expected), name
    rejected = metrics.recall_score(ACTUAL, PREDICTED, pos_label=False)
    assert specificity(COUNTS.tn, COUNTS.fp) == pytest.approx(rejected)
    assert COUNTS.false_positive_rate == pytest.approx(1 - rejected)


def test_a_rate_with_nothing_to_divide_by_is_undefined():
    negatives, positives = Counts(tn=3, fp=0, fn=0, tp=0), Counts(tn=0, fp=0, fn=0, tp=3)
    assert (negatives.precision, negatives.recall, negatives.f1) == (None, None, None)
    assert positives.false_positive_rate is None


def test_both_forms_of_f1_agree():
    assert f1(COUNTS.precision, COUNTS.recall) == pytest.approx(COUNTS.f1)


@pytest.mark.parametrize("beta", [0.5, 1, 2])
def test_f_beta(beta):
    expected = metrics.fbeta_score(ACTUAL, PREDICTED, beta=beta)
    assert f_beta(COUNTS.tp, COUNTS.fp, COUNTS.fn, beta) == pytest.approx(expected)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_the_scores_of_many_classes():
    scores = Scores.of(TRUTH, ANSWERS, 4)
    assert (scores.confusion == metrics.confusion_matrix(TRUTH, ANSWERS)).all()
    expected = metrics.precision_recall_fscore_support(TRUTH, ANSWERS, average=None)[:3]
    assert np.array([scores.precision, scores.recall, scores.f1]) == pytest.approx(
        np.array(expected)
    )
    for name in "accuracy", "balanced_accuracy":
        expected = getattr(metrics, f"{name}_score")(TRUTH, ANSWERS)
        assert getattr(scores, name) == pytest.approx(expected), name
    for average in "macro", "weighted":
        expected = metrics.f1_score(TRUTH, ANSWERS, average=average)
        assert getattr(scores, f"f1_{average}") == pytest.approx(expected), average


def test_a_curves_rates_and_the_sum_that_gives_its_average_precision():
    scores = (ACTUAL + np.random.default_rng(1).normal(size=200)).round(1)  # Many are tied.
    found = curve(ACTUAL, scores)
    across, up, _ = metrics.roc_curve(ACTUAL, scores, drop_intermediate=False)
    assert found.false_positive_rate == pytest.approx(across[1:])
    assert found.recall == pytest.approx(up[1:])
    area = np.diff(found.recall, prepend=0) @ found.precision
    assert area == pytest.approx(metrics.average_precision_score(ACTUAL, scores))


TAGS, GUESSED = np.random.default_rng(0).random((2, 200, 3)) < 0.3


def test_hamming_loss():
    expected = metrics.hamming_loss(TAGS, GUESSED)
    assert hamming_loss(TAGS, GUESSED) == pytest.approx(expected)


def test_subset_accuracy():
    expected = metrics.accuracy_score(TAGS, GUESSED)
    assert subset_accuracy(TAGS, GUESSED) == pytest.approx(expected)


RANDOM = np.random.default_rng(0)
SCORES = RANDOM.random(200).round(1)  # Rounded, so that many are tied.
POSITIVE = RANDOM.random(200) < SCORES


def test_decision():
    _, recalls, cuts = metrics.precision_recall_curve(POSITIVE, SCORES)
    found = [decision(SCORES, cut)[POSITIVE].mean() for cut in cuts]
    assert found == pytest.approx(recalls[:-1])
