"""Importance and the learning curve, against plain scikit-learn."""

import asyncio
from dataclasses import replace

import numpy as np
import pytest
from sklearn.inspection import permutation_importance
from sklearn.metrics import roc_auc_score
from sklearn.naive_bayes import GaussianNB
from support.tables import plain, read
from support.worlds import KINDS, table_world, world

from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.fitting.fits import fit_fold
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.inspection import learning_curves
from vaultgen.evaluation.inspection.diagnosis import importance_of, learning_of
from vaultgen.evaluation.inspection.probes import fit_and_probe, patches
from vaultgen.evaluation.models import make_model

BAYES = EstimatorSpec("sklearn.naive_bayes.GaussianNB")


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    """Only `length` says anything about the label, and one class is twice the other's size."""
    frame = plain(240, ("a", "a", "b"))
    frame["length"] += 3 * (frame["label"] == "b")
    frame["mass"] = np.random.default_rng(1).normal(size=240).round(3)
    return read(tmp_path_factory.mktemp("probes"), frame, repeats=3).data


def asked(question, data, spec=BAYES):
    async def answer():
        evaluation = Evaluation(data, [await make_model("it", spec, 0)])
        return await question(evaluation, await evaluation.result(evaluation.models[0]))

    return asyncio.run(answer())


def sizes(data, spec=BAYES):
    return [each.rows for each in asked(learning_of, data, spec).points]


def test_the_learning_curve_ends_at_the_scores_of_the_ranked_fits(data):
    X, y, scores = data.train.X, data.train.y, []
    for fold in data.folds[-3:]:
        model = GaussianNB().fit(X[fold.train], y[fold.train])
        scores.append([roc_auc_score(y[at], model.predict_proba(X[at])[:, 1]) for at in fold])
    *_, last = points = asked(learning_of, data).points
    assert [point.rows for point in points] == [18, 36, 72, 144]
    assert (last.seen, last.held) == pytest.approx(np.mean(scores, axis=0))


def test_a_fall_is_scikit_learns_permutation_importance_in_the_ranked_folds(data):
    X, y, falls = data.train.X, data.train.y, []
    for train, held in data.all_folds:
        model = GaussianNB().fit(X[train], y[train])
        done = permutation_importance(model, X[held], y[held], scoring="roc_auc", random_state=0)
        falls.append(done.importances_mean)
    found = asked(importance_of, data)
    assert [each.fall for each in found.columns] == pytest.approx(np.mean(falls, axis=0), abs=0.05)
    assert [each.name for each in found.clear] == ["length"]


def test_a_category_is_shuffled_whole_with_the_mark_of_its_gaps(tmp_path):
    frame = plain(200, kind=np.resize(["p", "q", "r", None], 200))
    spec = EstimatorSpec("sklearn.linear_model.LogisticRegression", scale="standard")
    first, *rest = asked(importance_of, read(tmp_path, frame, repeats=1).data, spec).columns
    assert (first.name, first.fall) == ("kind", pytest.approx(0.5, abs=0.08))
    assert all(abs(each.fall) < 0.01 for each in rest)


def test_probing_leaves_the_fit_as_it_is(data):
    (probed,) = fit_and_probe(data, 2, {1: BAYES})
    unprobed = fit_fold(data.rounds[2], BAYES, 1)
    assert np.array_equal(probed.predictions.scores, unprobed.predictions.scores)


@pytest.mark.parametrize("rows", [1000, 4000, 16_000])
def test_a_weak_feature_that_is_found_stays_found_with_more_rows(rows):
    found = asked(importance_of, table_world("independent", 0, [1, 0.5, 0], rows))
    assert [each.name for each in found.clear] == ["x0", "x1"]


def test_a_learning_curve_starts_where_the_model_has_enough_rows(data):
    spec = EstimatorSpec("sklearn.neighbors.KNeighborsClassifier", {"n_neighbors": 40})
    assert sizes(data, spec) == [72, 144]


def test_a_learning_curve_ends_at_max_rows(data):
    assert sizes(data, replace(BAYES, max_rows=40)) == [10, 20, 40]


@pytest.mark.parametrize("kind", KINDS)
def test_no_refit_sees_its_held_rows_and_fewer_rows_mean_fewer_groups_or_later_ones(
    kind, monkeypatch
):
    data, trained, fitted = world(kind, 0, [1, 1], 960), [], learning_curves.fitted

    def recorded(data, spec, train):
        trained.append(train.numbers)
        return fitted(data, spec, train)

    monkeypatch.setattr(learning_curves, "fitted", recorded)
    assert len(sizes(data)) == 4
    for rows, fold in zip(trained, 3 * data.folds, strict=True):
        whole = data.train.numbers[fold.train]
        assert set(rows) < set(whole)
        assert kind != "groups" or set(np.bincount(rows // 8)) <= {0, 8}
        assert kind != "time" or rows.tolist() == whole[-len(rows) :].tolist()


@pytest.mark.parametrize(("shape", "count"), [((28, 28), 16), ((5, 9), 16), ((2, 30), 8)])
def test_patches_tile_an_image_of_any_shape(shape, count):
    assert np.unique(patches(shape)).tolist() == list(range(count))
