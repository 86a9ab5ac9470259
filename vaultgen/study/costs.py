"""Guesses how long a fit takes. The guess only orders the queue and paces the progress bar."""

from vaultgen.data.dataset import Dataset
from vaultgen.training.recipe import Recipe

# Seconds for a million values of training data: for one detector, or for all classes at once.
_PER_DETECTOR = {"SGDClassifier": 0.4}
_PER_FIT = {
    "DummyClassifier": 0.01,
    "GaussianNB": 0.03,
    "LinearDiscriminantAnalysis": 0.2,
    "SVC": 2.5,
}
_USUAL = 0.6


def fit_seconds(recipe: Recipe, data: Dataset, rows: int, positive: int | None) -> float:
    millions = min(rows, recipe.max_rows or rows) * len(data.features) / 1e6
    detectors = 1 if positive is not None or len(data.labels) == 2 else len(data.labels)
    rate = _PER_DETECTOR.get(recipe.class_name, 0) * detectors
    # Other work waits for these fits, so even a small one goes before a figure.
    return 0.2 + millions * (rate or _PER_FIT.get(recipe.class_name, _USUAL))
