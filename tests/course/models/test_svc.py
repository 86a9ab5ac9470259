import numpy as np
import pytest
from support.model_lessons import APART, SVC, lesson, table

from vaultgen.course.models.svc.compute import streets


@pytest.fixture(scope="module")
def values(tmp_path_factory):
    vault = tmp_path_factory.mktemp("svc")
    return lesson(vault, table(vault, APART), SVC, reproduce=True).draft.values


def test_large_fines_narrow_the_street_and_leave_it_on_few_wines(values):
    loose, strict = values["streets"]
    assert np.linalg.norm(strict.weights) > 3 * np.linalg.norm(loose.weights)
    assert len(loose.support) > 4 * len(strict.support)


def test_the_support_vectors_alone_give_the_same_street(values):
    pair = values["pair"]
    for at, street in enumerate(values["streets"]):
        rows = street.support
        again = streets(pair._replace(points=pair.points[rows], y=pair.y[rows]))[at]
        assert again.weights == pytest.approx(street.weights, abs=1e-3)
        assert np.all(pair.y[rows] * (pair.points[rows] @ street.weights + street.intercept) < 1.01)


def test_broad_lamps_beat_the_line_and_narrow_ones_overfit(values):
    straight, smooth, tight = values["bends"]
    assert tight.mistakes >= straight.mistakes > 1.5 * smooth.mistakes
    assert straight.training_mistakes > smooth.training_mistakes > tight.training_mistakes == 0
