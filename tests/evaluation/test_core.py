"""An evaluation needs no vault, settings or scheduler."""

import asyncio

import pytest
from sklearn.model_selection import cross_val_score
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier

from vaultgen.data.builtin import read_bundled
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.models import make_model
from vaultgen.jobs.run import run_here
from vaultgen.plots.confusion import confusion
from vaultgen.plots.svg import draw_svg

KNN = EstimatorSpec("sklearn.neighbors.KNeighborsClassifier", {"n_neighbors": 15})
BAYES = EstimatorSpec("sklearn.naive_bayes.GaussianNB")


def bundled(name):
    return read_bundled(name, 0.25, 3, 42).data


async def evaluation_of(data, spec, metric, **options):
    # The same name on purpose: one evaluation must not answer for another.
    return Evaluation(data, [await make_model("model", spec, data.seed)], metric, **options)


def test_two_evaluations_stand_side_by_side_and_each_gives_a_figure():
    iris, tumours = bundled("iris"), bundled("breast_cancer")

    async def rankings():
        first = await evaluation_of(iris, KNN, "balanced_accuracy")
        second = await evaluation_of(tumours, BAYES, "roc_auc")
        return await asyncio.gather(first.ranking(), second.ranking())

    on_iris, on_tumours = asyncio.run(rankings())

    X, y = iris.train.X, iris.train.y
    scores = cross_val_score(KNeighborsClassifier(15), X, y, cv=3, scoring="balanced_accuracy")
    assert on_iris.score(on_iris.winner) == pytest.approx(scores.mean())
    scores = cross_val_score(
        GaussianNB(), tumours.train.X, tumours.train.y, cv=3, scoring="roc_auc"
    )
    assert on_tumours.score(on_tumours.winner) == pytest.approx(scores.mean())

    for ranking, data in ((on_iris, iris), (on_tumours, tumours)):
        svg = draw_svg(confusion, (ranking.winner.test.confusion, data.classes, "counts")).decode()
        assert all(name in svg for name in data.classes)


def test_a_fit_is_made_once_however_often_it_is_asked_for():
    jobs = []

    def run(function, *arguments, **scheduling):
        jobs.append(function.__name__)
        return run_here(function, *arguments)

    async def ask_twice():
        evaluation = await evaluation_of(bundled("iris"), KNN, "accuracy", run=run)
        assert jobs == []
        return await evaluation.result(evaluation.models[0]), await evaluation.results()

    result, results = asyncio.run(ask_twice())
    assert results == (result,)
    assert sorted(jobs) == ["fit_and_probe", "fit_final"]
