"""The two features of the teaching figures, and the experiments on them."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.path import Path
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import NearestNeighbors
from support import tables
from support.writing import ask

from vaultgen.course.examples.distances import contested
from vaultgen.course.reference.common_mistakes import compute as counterexamples
from vaultgen.evaluation.inspection.plane import GRID, choose_plane
from vaultgen.notes.example_data import two_features
from vaultgen.plots.boundaries import shade


@pytest.fixture(scope="module")
def plane(tmp_path_factory):
    return ask(
        lambda context: two_features(context), tmp_path_factory.mktemp("vault"), "wine"
    ).plane


def test_the_plane_passes_over_noise_copies_and_gaps(tmp_path):
    random = np.random.default_rng(0)
    table = tables.plain(120, noise=random.normal(size=120))
    table.loc[table.label == "yes", ["length", "mass"]] += [6, 500]
    table["copy"] = 2 * table.length + random.normal(0, 0.1, 120)
    table.loc[:9, "mass"] = np.nan
    found = choose_plane(tables.read(tmp_path, table).data)
    assert set(found.names) in ({"length", "mass"}, {"copy", "mass"})
    assert not np.isnan(found.data.train.X).any()


def test_the_plane_passes_over_values_that_differ_only_in_far_digits(tmp_path):
    table = tables.plain(120)
    table["reading"] = 1e12 + np.random.default_rng(0).normal(size=120) + (table.label == "yes")
    data = tables.read(tmp_path, table).data
    assert "reading" in [feature.name for feature in data.features]
    assert "reading" not in choose_plane(data).names


def test_the_plane_passes_over_a_feature_that_outliers_squash(tmp_path):
    table = tables.plain(120)
    table.loc[::30, "length"] = 99999
    assert choose_plane(tables.read(tmp_path, table).data) is None


def test_each_ball_holds_the_neighbours_that_scikit_learn_finds(plane):
    X, around = plane.data.train.X, contested(plane)
    for ball in around.balls:
        search = NearestNeighbors(p=ball.p).fit(X / X.std(axis=0))
        (distances,), (rows,) = search.kneighbors([around.query / X.std(axis=0)])
        assert set(ball.rows) == set(rows)
        assert ball.radius == pytest.approx(distances[-1])


def test_the_modelled_correlation_is_that_of_samples_from_naive_bayes(plane):
    model = GaussianNB().fit(plane.data.train.X, plane.data.train.y)
    random = np.random.default_rng(0)
    y = random.choice(3, 100_000, p=model.class_prior_)
    drawn = random.normal(model.theta_[y], np.sqrt(model.var_[y]))
    modelled = counterexamples.correlations(plane).modelled
    assert modelled == pytest.approx(np.corrcoef(drawn.T)[0, 1], abs=0.01)


def test_the_shading_covers_each_class_s_region_and_leaves_its_holes(plane):
    left, right, bottom, top = plane.extent
    across, up = ((plane.grid() - [left, bottom]) / [right - left, top - bottom]).T
    island = np.hypot(across - 0.3, up - 0.6) < 0.2
    regions = np.where(island, 2, across > 0.7).reshape(GRID[::-1])
    axes = Figure().subplots()
    shade(axes, plane, regions)
    for label, patch in enumerate(axes.patches):
        rings = patch.get_path().to_polygons()
        inside = sum(Path(ring).contains_points(plane.grid()) for ring in rings)
        assert np.mean(inside % 2 != (regions.ravel() == label)) < 0.003
    assert len(axes.patches) == 3
