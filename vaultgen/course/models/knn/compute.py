"""The error on the moons, by k."""

from typing import NamedTuple

from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.evaluation.uncertainty.intervals import Comparison, compare_predictions
from vaultgen.evaluation.uncertainty.resampling import SamplingDesign

KS = (1, 3, 7, 13, 25, 51, 101, 151)


class ErrorsByK(NamedTuple):
    """Shares of wrong answers, by k."""

    training: dict[int, float]
    fresh: dict[int, float]
    accuracies: Comparison  # On the fresh points, in the order of KS.


def sweep_k(plane: Plane) -> ErrorsByK:
    from sklearn.neighbors import KNeighborsClassifier

    train, fresh = plane.data.train, plane.data.test
    models = {k: KNeighborsClassifier(k).fit(train.X, train.y) for k in KS}
    answers = {k: model.predict(fresh.X) for k, model in models.items()}
    return ErrorsByK(
        {k: 1 - model.score(train.X, train.y) for k, model in models.items()},
        {k: float((each != fresh.y).mean()) for k, each in answers.items()},
        compare_predictions(SamplingDesign.tested(plane.data), list(answers.values()), "accuracy"),
    )
