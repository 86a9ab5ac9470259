from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.course.examples.two_sides import Sides
from vaultgen.data.dataset import Dataset

from .formulas import hinge_loss, linear_score, sgd_update

RATE = 0.1
PASSES = 5
EARLY_STEPS = (3, 25)
STENCIL_PENALTY = 0.01
_SEED = 0


class Separator(NamedTuple):
    steps: int
    weights: Floats
    intercept: float
    loss: float  # The mean over all the points.
    mistakes: int


class Stencils(NamedTuple):
    weights: Floats  # A row for each class, or one row for two classes.
    classes: Ints
    means: Floats  # Of the images of each class.
    epochs: int  # Of the class that took the most.


def descend(sides: Sides) -> list[Separator]:
    """SGD on the hinge loss with no penalty, seen after a few steps and at the end."""
    points, y, random = sides.points, sides.y, np.random.RandomState(_SEED)
    order = np.concatenate([random.permutation(len(y)) for _ in range(PASSES)])
    weights, intercept, lines = np.zeros(2), 0.0, []
    for step, row in enumerate(order, start=1):
        weights, intercept = sgd_update(points[row], y[row], weights, intercept, RATE, 0)
        if step in (*EARLY_STEPS, len(order)):
            scores = linear_score(points, weights, intercept)
            loss, mistakes = float(hinge_loss(y, scores).mean()), int((y * scores <= 0).sum())
            lines.append(Separator(step, weights, float(intercept), loss, mistakes))
    return lines


def fit_stencils(images: Dataset, penalty: float = STENCIL_PENALTY) -> Stencils:
    from sklearn.linear_model import SGDClassifier

    X, y = images.train.X / images.max_pixel, images.train.y
    model = SGDClassifier(alpha=penalty, random_state=images.seed).fit(X, y)
    means = np.array([X[y == at].mean(axis=0) for at in model.classes_])
    return Stencils(model.coef_, model.classes_, means, int(model.n_iter_))
