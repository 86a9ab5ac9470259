import numpy as np
import pytest
from support.worlds import world

from vaultgen.evaluation.uncertainty.intervals import compare_predictions, difference
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign

TRUTH = np.arange(600) % 3
ROWS = SamplingDesign.independent(TRUTH, 42)


def wrong_on(rows):
    predicted = TRUTH.copy()
    predicted[rows] = (predicted[rows] + 1) % 3
    return predicted


@pytest.mark.parametrize("metric", ["accuracy", "balanced_accuracy", "f1_macro"])
@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        (slice(0, 20), slice(20, 43), "tie"),
        (slice(0, 20), slice(0, 20), "tie"),
        (slice(0, 20), slice(0, 24), "tie"),
        (slice(0, 20), slice(0, 28), "higher"),
        (slice(0, 20), slice(0, 80), "higher"),
        (slice(0, 80), slice(80, 100), "lower"),
    ],
)
def test_only_a_difference_beyond_noise_counts(metric, first, second, verdict):
    assert difference(ROWS, wrong_on(first), wrong_on(second), metric).verdict == verdict


def test_the_margin_is_that_of_paired_rows():
    first, second = wrong_on(slice(0, 100)), wrong_on(slice(20, 140))
    gaps = (first == TRUTH).astype(float) - (second == TRUTH)
    textbook = 1.96 * gaps.std() / np.sqrt(len(gaps)) + 1 / len(gaps)
    assert difference(ROWS, first, second, "accuracy").margin == pytest.approx(textbook, rel=0.1)


def test_more_models_widen_the_margin():
    models = [wrong_on(slice(10 * at, 10 * at + 60)) for at in range(8)]
    pair, field = (compare_predictions(ROWS, some, "accuracy") for some in (models[:2], models))
    assert field.between(0, 1).margin > 1.25 * pair.between(0, 1).margin


def test_each_lead_that_holds_leaves_one_comparison_fewer():
    best = wrong_on(slice(20))
    rivals = [wrong_on(slice(wrong)) for wrong in (22, 200, 23, 100)]
    field = compare_predictions(ROWS, [*rivals, best], "accuracy")
    leads = [field.between(4, at) for at in range(4)]
    assert [lead.comparisons for lead in leads] == [2, 4, 2, 3]
    assert [lead.verdict for lead in leads] == ["tie", "higher", "tie", "higher"]


def test_missing_both_of_two_positives_is_not_worse_than_the_dummy():
    rows = SamplingDesign.independent(np.arange(100) < 2, 42)
    guesses, dummy = (np.arange(100) >= 65).astype(int), np.zeros(100, int)
    assert difference(rows, guesses, dummy, "balanced_accuracy").doubt
    assert difference(rows, guesses, dummy, "balanced_accuracy").verdict == "tie"
    assert difference(rows, guesses, dummy, "accuracy").verdict == "lower"


def test_no_resample_loses_a_class_of_two_rows():
    rows = SamplingDesign.independent(np.r_[TRUTH, 3, 3], 42)
    found = compare_predictions(rows, [np.r_[wrong_on(slice(27)), 0, 0]], "balanced_accuracy")
    assert found.scores[0] == pytest.approx(0.716, abs=0.001)
    assert found.intervals[0] == pytest.approx((0.703, 0.728), abs=0.003)


def test_a_lead_that_rests_on_a_class_of_two_rows_is_a_tie():
    rows, usual = SamplingDesign.independent(np.r_[TRUTH, 3, 3], 42), wrong_on(slice(27))
    lucky = difference(rows, np.r_[usual, 3, 3], np.r_[usual, 0, 0], "balanced_accuracy")
    assert lucky.verdict == "tie"
    real = difference(
        rows, np.r_[usual, 0, 0], np.r_[wrong_on(slice(399)), 0, 0], "balanced_accuracy"
    )
    assert real.verdict == "higher"


def test_a_group_is_drawn_whole():
    data = world("groups", 0, [1])
    groups, weights = data.train.groups[data.held], next(SamplingDesign.held_out(data).resamples())
    assert all(np.ptp(weights[:, groups == each], axis=1).max() == 0 for each in set(groups))
    assert weights.std(axis=0).min() > 0


def test_three_folds_widen_the_variance_as_nadeau_and_bengio_do():
    assert SamplingDesign.held_out(world("independent", 0, [1])).inflation == pytest.approx(
        3 * (1 / 3 + 1 / 2)
    )
