"""Two trees by hand, and a hundred at two learning rates."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats, Ints
from vaultgen.course.examples.moons import moons
from vaultgen.course.examples.seeds import CUTS, SPROUTED, WARMTH

from .formulas import boosting_step, residual

TREES, DEPTH, BOLD, CAREFUL = 100, 3, 1.0, 0.1


class Stage(NamedTuple):
    """A model, and the one question that would best mend it."""

    forecast: Floats
    residuals: Floats
    cut: int
    tree: Floats  # For each seed, the mean residual on its side of the cut.

    @property
    def error(self) -> float:
        return float((self.residuals**2).sum())


class Run(NamedTuple):
    training: Floats  # The log loss after each tree.
    fresh: Floats
    accuracy: float  # On the fresh samples, after the last tree.

    @property
    def best_trees(self) -> int:
        return int(self.fresh.argmin()) + 1


class Race(NamedTuple):
    bold: Run
    careful: Run
    forest_accuracy: float


def stages(count: int = 3) -> list[Stage]:
    forecast, found = np.full(len(WARMTH), SPROUTED.mean()), []
    for _ in range(count):
        left = residual(SPROUTED, forecast)
        sides = (cut >= WARMTH for cut in CUTS)
        trees = np.array([np.where(cool, left[cool].mean(), left[~cool].mean()) for cool in sides])
        best = ((left - trees) ** 2).sum(axis=1).argmin()
        found.append(Stage(forecast, left, int(CUTS[best]), trees[best]))
        forecast = boosting_step(forecast, trees[best], 1)
    return found


def race() -> Race:
    from sklearn.ensemble import GradientBoostingClassifier, RandomForestClassifier

    data = moons().data
    train, fresh = data.train, data.test

    def run(rate: float) -> Run:
        model = GradientBoostingClassifier(
            n_estimators=TREES, max_depth=DEPTH, learning_rate=rate, random_state=0
        ).fit(train.X, train.y)
        own, new = (
            _log_losses(np.hstack(list(model.staged_decision_function(part.X))), part.y)
            for part in (train, fresh)
        )
        return Run(own, new, model.score(fresh.X, fresh.y))

    forest = RandomForestClassifier(TREES, random_state=0).fit(train.X, train.y)
    return Race(run(BOLD), run(CAREFUL), forest.score(fresh.X, fresh.y))


def _log_losses(scores: Floats, y: Ints) -> Floats:
    return np.asarray((np.logaddexp(0, scores) - y[:, None] * scores).mean(axis=0))
