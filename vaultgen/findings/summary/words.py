"""The words that weigh most for each class, read from a logistic regression."""

from typing import NamedTuple

import numpy as np

from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.fitting.fits import FitFailed
from vaultgen.evaluation.fitting.learned import Learned
from vaultgen.evaluation.inspection.aggregates import MIN_PUBLIC_ROWS
from vaultgen.evaluation.training import final_fit

MOST_WORDS = 12
MOST_CLASSES = 12


class ClassWords(NamedTuple):
    """The words of one column of text that speak most for one class, strongest first."""

    column: str
    towards: int  # A position in `Dataset.labels`.
    words: list[str]


async def telling_words(evaluation: Evaluation) -> list[ClassWords]:
    """The recommended model need have no weights, so one that has is always asked."""
    if not evaluation.data.texts:
        return []
    spec = evaluation.spec("sklearn.linear_model.LogisticRegression", max_iter=1000)
    try:
        fit = await final_fit(evaluation.run, spec, evaluation.data)
    except FitFailed:
        return []
    return strongest_words(fit.learned, evaluation.data)


def strongest_words(learned: Learned, data: Dataset) -> list[ClassWords]:
    """Only inputs of the kind "word" have a name, which is one that may be published."""
    assert learned.weights is not None, "a logistic regression has weights"
    weights = learned.weights
    rows = np.vstack([-weights, weights]) if len(weights) == 1 else weights
    by_class = dict(zip(np.flatnonzero(data.counts).tolist(), rows, strict=True))
    # The weights of a tiny class would trace its rows.
    classes = data.largest_classes(MOST_CLASSES, MIN_PUBLIC_ROWS)
    found = []
    for column in data.texts:
        named = {
            at: source.category
            for at, source in enumerate(learned.sources)
            if source.kind == "word" and source.column == column and source.category
        }
        for towards in classes:
            own = by_class[towards]
            top = sorted((at for at in named if own[at] > 0), key=(-own).__getitem__)[:MOST_WORDS]
            if top:
                found.append(ClassWords(column, towards, [named[at] for at in top]))
    return found
