from typing import Any, NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.course.examples.two_sides import Sides
from vaultgen.data.dataset import Fold

PRICES = (0.1, 10.0)
GAMMAS = (0.5, 50.0)  # The first is what scikit-learn chooses for two standardised features.
_GRID = 90


class Street(NamedTuple):
    C: float
    support: Ints
    weights: Floats
    intercept: float


class Bend(NamedTuple):
    gamma: float | None  # None for the linear kernel.
    scores: Floats  # On a grid between the sides' corners, row by row from the bottom.
    training_mistakes: int
    mistakes: int  # Out of fold.


def streets(sides: Sides) -> list[Street]:
    fits = (_machine(None, C).fit(sides.points, sides.y) for C in PRICES)
    return [Street(m.C, m.support_, np.array(m.coef_[0]), float(m.intercept_[0])) for m in fits]


def bends(sides: Sides, folds: tuple[Fold, ...]) -> list[Bend]:
    from sklearn.model_selection import cross_val_predict
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    X, y, (low, high) = sides.points, sides.y, sides.corners
    grid = np.dstack(np.meshgrid(*np.linspace(low, high, _GRID).T)).reshape(-1, 2)
    found = []
    for gamma in (None, *GAMMAS):
        model = make_pipeline(StandardScaler(), _machine(gamma, PRICES[-1])).fit(X, y)
        answers = model.predict(X), cross_val_predict(model, X, y, cv=folds)
        seen, unseen = (int((each != y).sum()) for each in answers)
        found.append(Bend(gamma, model.decision_function(grid).reshape(_GRID, -1), seen, unseen))
    return found


def _machine(gamma: float | None, C: float) -> Any:
    from sklearn.svm import SVC

    return SVC(C=C, gamma=gamma) if gamma else SVC(C=C, kernel="linear", tol=1e-6)
