"""An invented clinic with a rare illness, and a model trained there with and without weights."""

from typing import NamedTuple

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.evaluation.metrics.scores import Counts

HEALTHY, ILL, SHIFT, FOLDS = 950, 50, 1.5, 5


class Screening(NamedTuple):
    counts: Counts  # Out of fold.
    cut: float  # The reading above which it says "ill", once trained on everybody.


def readings() -> tuple[Floats, Floats]:
    """Of the healthy, and of the ill."""
    values = np.random.default_rng(0).normal(size=HEALTHY + ILL)
    return values[:HEALTHY], values[HEALTHY:] + SHIFT


def screen(class_weight: str | None) -> Screening:
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import cross_val_predict

    X, ill = np.concatenate(readings())[:, None], np.arange(HEALTHY + ILL) >= HEALTHY
    model = LogisticRegression(class_weight=class_weight).fit(X, ill)
    counts = Counts.of(ill, cross_val_predict(model, X, ill, cv=FOLDS))
    return Screening(counts, -model.intercept_.item() / model.coef_.item())
