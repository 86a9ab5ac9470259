import numpy as np
import pytest
from sklearn.decomposition import PCA
from support.model_lessons import APART, LDA, lesson, table

from vaultgen.course.models.lda.compute import direction
from vaultgen.evaluation.formulas import scatter_of


@pytest.fixture(scope="module")
def values(tmp_path_factory):
    vault = tmp_path_factory.mktemp("lda")
    return lesson(vault, table(vault, APART), LDA, reproduce=True).draft.values


def test_the_widest_axis_is_that_of_pca_and_no_diagonal(values):
    views = values["views"]
    theirs = PCA(1).fit(np.vstack(views.points)).components_[0]
    assert abs(theirs @ direction(views.widest.angle)) == pytest.approx(1)
    assert abs(views.widest.angle) > 70


def test_fishers_axis_leaves_a_gap_where_that_of_pca_mingles(values):
    def overlap(axis):
        barolo, barbera = (points @ direction(axis.angle) for points in values["views"].points)
        return (barbera > barolo.min()).mean()

    assert overlap(values["views"].best) == 0
    assert overlap(values["views"].widest) > 0.4


def test_the_scatter_decides_and_not_the_gap(values):
    best, widest = values["views"].best, values["views"].widest
    assert np.ptp(best.means) == pytest.approx(np.ptp(widest.means), rel=0.1)
    assert sum(widest.scatters) > 20 * sum(best.scatters)
    colours = [points[:, 1] for points in values["views"].points]
    assert sum(map(scatter_of, colours)) > 0.7 * scatter_of(np.hstack(colours))


def test_the_peak_is_far_above_the_line_between_the_centres(values):
    views = values["views"]
    assert views.best.ratio >= views.ratios.max() > 5 * views.joining.ratio


def test_two_axes_of_lda_tell_the_digits_apart_and_two_of_pca_do_not(values):
    lda, pca = values["reductions"]
    assert lda.mistakes < 0.03 * values["images"]
    assert pca.mistakes > 0.2 * values["images"]


def test_two_classes_allow_one_axis(values):
    assert values["most_axes"] == 1


def test_a_solver_that_cannot_project(tmp_path):
    note = lesson(tmp_path, table(tmp_path, APART), LDA, "solver = 'lsqr', shrinkage = 'auto'")
    assert "`lsqr`" in note.body
