"""Summaries that stand in for private rows do not follow any one of them."""

from dataclasses import replace

import numpy as np
import pytest
from support.tables import plain, read

from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.inspection.aggregates import (
    MIN_GAUSSIAN_ROWS,
    MIN_PUBLIC_ROWS,
    Gaussian,
    pooled_counts,
    reframed,
    round_edges,
    smooth_regions,
)
from vaultgen.evaluation.inspection.plane import choose_plane, regions
from vaultgen.evaluation.thresholds.sweep import sweep
from vaultgen.findings.the_dataset.compute import summarise_features


@pytest.mark.parametrize("seed", range(20))
def test_a_pooled_histogram_keeps_all_rows_and_has_no_bar_for_a_few(seed):
    random = np.random.RandomState(seed)
    values = random.standard_t(2, random.randint(MIN_PUBLIC_ROWS, 200)) * 10.0 ** random.randint(
        -3, 4
    )
    edges = round_edges(values, 24)
    heights = pooled_counts(values, edges)
    assert heights.sum() == pytest.approx(len(values))
    runs = np.split(heights, np.flatnonzero(np.diff(heights)) + 1)
    assert all(run.sum() == 0 or run.sum() > MIN_PUBLIC_ROWS - 1e-9 for run in runs)
    values[values.argmax()] += 1000 * np.ptp(values)
    assert np.array_equal(round_edges(values, 24), edges)
    assert np.array_equal(pooled_counts(values, edges), heights)


def test_a_few_rows_give_no_bar_and_no_contour():
    assert not pooled_counts(np.arange(MIN_PUBLIC_ROWS - 1.0), np.arange(9.0)).any()
    assert Gaussian.of(np.random.RandomState(0).rand(MIN_GAUSSIAN_ROWS - 1, 2)) is None


def test_the_island_of_a_stray_row_is_not_published(tmp_path):
    table = plain(200)
    table["length"] += 20 * (table["label"] == "yes")
    plane = choose_plane(read(tmp_path, table).data)
    train, column = plane.data.train, plane.names.index("length")
    y = train.y.copy()
    y[train.X[:, column].argmin()] = 1
    plane = replace(plane, data=replace(plane.data, train=replace(train, y=y)))
    nearest = EstimatorSpec(
        "sklearn.neighbors.KNeighborsClassifier", {"n_neighbors": 1}, "standard"
    )
    far_side = reframed(plane).grid()[:, column] < 22
    assert regions(reframed(plane), nearest).ravel()[far_side].any()
    assert not smooth_regions(plane, nearest).ravel()[far_side].any()


def test_the_mean_of_a_column_that_one_row_sets_is_not_given(tmp_path):
    data = read(tmp_path, plain(60, claim=[0] * 57 + [7312.5] * 3)).data
    assert "claim" in [feature.name for feature in data.features]
    assert [each.name for each in summarise_features(data).spreads] == ["length", "mass"]


@pytest.mark.parametrize("probabilities", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_private_thresholds_give_the_same_answers_and_are_no_rows_score(seed, probabilities):
    random = np.random.RandomState(seed)
    truth = random.rand(150) < 0.4
    raw = 3 * (random.normal(size=150) + 2 * truth - 1)
    scores = 1 / (1 + np.exp(-raw)) if probabilities else raw
    exact, private = (sweep(truth, raw > 0, scores, probabilities, 0.9, p) for p in (False, True))
    for name in ("own", "target", "most_precise", "finds_all"):
        assert getattr(private, name).counts == getattr(exact, name).counts
    assert np.isin(exact.steps.thresholds, scores).sum() > 100
    assert not np.isin(private.public_steps.thresholds, scores).any()
    assert private.public_steps.tp[0] + private.public_steps.fp[0] == len(scores)
