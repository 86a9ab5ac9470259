from dataclasses import replace

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score, roc_auc_score
from sklearn.naive_bayes import GaussianNB
from support.tables import plain, read
from support.worlds import KINDS, as_predictions, centroids, world

from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.inspection.importance import importance
from vaultgen.evaluation.inspection.learning_curves import learning_curve
from vaultgen.evaluation.inspection.probes import (
    RARE_ROWS,
    ROWS,
    patches,
    probe_fold,
    probe_with,
    probed_rows,
    seen_folds,
    shuffled_folds,
)
from vaultgen.evaluation.metrics.metric import Metric

BAYES = EstimatorSpec("sklearn.naive_bayes.GaussianNB")
BALANCED = Metric("balanced_accuracy")


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """Only `length` says anything about the label, and one class is twice the other's size."""
    frame = plain(240, ("a", "a", "b"))
    frame["length"] += 3 * (frame["label"] == "b")
    frame["mass"] = np.random.default_rng(1).normal(size=240).round(3)
    return read(tmp_path_factory.mktemp("probes"), frame).data


def probes(data, spec=BAYES):
    return [probe_fold(data, spec, number) for number in range(len(data.folds))]


def sizes(data, spec):
    return [each.rows for each in learning_curve(data, BALANCED, probes(data, spec), None).points]


def test_the_learning_curve_ends_at_the_scores_of_plain_fits_in_all_folds(data):
    X, y = data.train.X, data.train.y
    held, seen = np.zeros((2, len(y)), dtype=int)
    for fold, dealt in zip(data.folds, seen_folds(data), strict=True):
        model = GaussianNB().fit(X[fold.train], y[fold.train])
        held[fold.held], seen[dealt.held] = (
            model.predict(X[fold.held]),
            model.predict(X[dealt.held]),
        )
    curve = learning_curve(data, BALANCED, probes(data), None)
    assert [point.rows for point in curve.points] == [15, 30, 60, 120]
    assert curve.probed.held.value == pytest.approx(balanced_accuracy_score(y, held))
    assert curve.seen.value == pytest.approx(balanced_accuracy_score(y, seen))


def test_a_fall_is_scikit_learns_area_less_its_mean_over_the_shuffles(data):
    done, folds = probes(data), shuffled_folds(data)
    y = data.train.y[np.concatenate([fold.held for fold in folds])]
    intact = roc_auc_score(y, np.concatenate([each.intact for each in done]))
    shuffled = np.concatenate([each.shuffled for each in done], axis=2)
    found = importance(data, done)
    for each in found.columns:
        areas = [roc_auc_score(y, line) for line in shuffled[each.column]]
        assert each.fall == pytest.approx(intact - np.mean(areas))
    assert [each.name for each in found.clear] == ["length"]


def test_a_learning_curve_starts_where_the_model_has_enough_rows(data):
    spec = EstimatorSpec("sklearn.neighbors.KNeighborsClassifier", {"n_neighbors": 40})
    assert sizes(data, spec) == [60, 120]


def test_a_learning_curve_ends_at_max_rows(data):
    assert sizes(data, replace(BAYES, max_rows=40)) == [10, 20, 40]


@pytest.mark.parametrize("kind", KINDS)
def test_no_fit_sees_its_held_rows_and_fewer_rows_mean_fewer_groups_or_later_ones(kind):
    data, trained = world(kind, 0, [1, 1], 480), []

    def learn(train):
        trained.append(train.numbers)
        return lambda X: as_predictions(centroids(train.X, train.y, X))

    probe = probe_with(learn, data, 2)
    whole = data.train.numbers[data.folds[2].train]
    assert [len(rows) for rows in trained] == [trial.rows for trial in probe.trials]
    assert len(trained) == 4
    for rows, trial in zip(trained, probe.trials, strict=True):
        assert set(data.train.numbers[trial.recalled]) <= set(rows) <= set(whole)
        assert kind != "groups" or set(np.bincount(rows // 8)) <= {0, 8}
        assert kind != "time" or rows.tolist() == whole[-len(rows) :].tolist()


def test_a_sample_of_large_data_holds_enough_of_a_rare_class():
    common, rare = (world(kind, 0, [1], 20_000) for kind in ("independent", "rare"))
    assert len(probed_rows(common)) == ROWS
    assert rare.train.y[probed_rows(rare)].sum() == pytest.approx(RARE_ROWS, abs=3)


@pytest.mark.parametrize(("shape", "count"), [((28, 28), 16), ((5, 9), 16), ((2, 30), 8)])
def test_patches_tile_an_image_of_any_shape(shape, count):
    assert np.unique(patches(shape)).tolist() == list(range(count))
