"""Multiclass Classification, One-versus-Rest and One-versus-One."""

from itertools import combinations

import numpy as np
import pytest
from sklearn import metrics
from sklearn.model_selection import cross_val_predict
from sklearn.multiclass import OneVsRestClassifier
from sklearn.svm import SVC
from support.checked import ONE_MODEL, checked
from support.writing import ask

from vaultgen.course.beyond_binary.multiclass.lesson import GARDEN
from vaultgen.course.beyond_binary.one_versus_one.lesson import bill_of_duels
from vaultgen.course.examples.strategies import both_strategies


def test_the_shared_kernel_gives_plain_scikit_learns_answers(tmp_path):
    async def sample(context):
        return context.data.sample(90)

    data = ask(sample, tmp_path, "digits", ONE_MODEL)
    result, X, y = both_strategies(data), data.train.X.astype(float), data.train.y
    for model, out_of_fold, on_test in [
        (SVC(), result.accuracy.first, result.ovo_test_accuracy),
        (OneVsRestClassifier(SVC()), result.accuracy.second, result.ovr_test_accuracy),
    ]:
        assert out_of_fold == pytest.approx(np.mean(cross_val_predict(model, X, y, cv=3) == y))
        assert on_test == model.fit(X, y).score(data.test.X.astype(float), data.test.y)


def test_the_example_is_unclaimed_and_yet_both_strategies_read_it(tmp_path):
    result = checked("one_versus_rest", tmp_path, "digits").draft.values["comparison"].result
    example = result.example
    assert example.scores.max() < 0
    assert example.scores.argmax() == example.digit
    assert example.wins[example.digit].sum() == 9
    none, one, _ = result.claimed_right / result.claimed
    assert 0.5 < none < 0.95 < one
    assert result.accuracy.size < 0.02


def test_the_middle_iris_defeats_a_detector_but_no_duel(tmp_path):
    detectors, duels = (
        checked(topic, tmp_path, "digits").draft.values["mistakes"]
        for topic in ("one_versus_rest", "one_versus_one")
    )
    assert detectors[1] > 4 * max(detectors[0], detectors[2], *duels)


def test_the_table_of_duels_names_every_winner(tmp_path):
    note = checked("one_versus_one", tmp_path, "digits")
    rows = [line.split("|")[2:-1] for line in note.body.split("\n") if "against* |" in line]
    assert [len(row) for row in rows] == [9] * 9
    winners = [int(cell.strip(" *")) for row in rows for cell in row if cell.strip()]
    assert np.bincount(winners, minlength=10).tolist() == note.draft.values["votes"]


def visits(confusion):
    return np.repeat(np.indices(confusion.shape).reshape(2, -1), confusion.ravel(), axis=1)


def test_the_weighted_average_hides_the_fox():
    truth, called = visits(GARDEN.confusion)
    assert metrics.f1_score(truth, called, average=None) == pytest.approx([0.95, 0.8, 0.2])
    assert GARDEN.f1_weighted > GARDEN.f1_macro + 0.2
    for missed_as in 0, 1:
        better = GARDEN.confusion.copy()
        better[2, [missed_as, 2]] += -1, 1
        gain = metrics.f1_score(*visits(better), average="macro") - GARDEN.f1_macro
        assert round(100 * gain) == 6


def test_weighted_recall_is_accuracy():
    truth, called = np.random.default_rng(0).choice(4, (2, 200), p=[0.6, 0.2, 0.15, 0.05])
    recall = metrics.recall_score(truth, called, average="weighted")
    assert recall == pytest.approx(np.mean(truth == called))


@pytest.mark.parametrize("classes", [3, 10, 40])
def test_the_duels_cost_what_the_derivation_says(classes):
    y = np.arange(7 * classes) % classes
    shares = np.array([np.isin(y, pair).mean() for pair in combinations(range(classes), 2)])
    assert (shares**2).sum() == pytest.approx(2 * (classes - 1) / classes)
    assert (shares**2).sum() == pytest.approx(bill_of_duels(classes).value)
    assert shares.sum() == pytest.approx(classes - 1)
