"""The jobs that apply a model to new rows."""

import math
from dataclasses import replace

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.data.dataset import Dataset, Feature
from vaultgen.evaluation.fitting.fits import Predictions, fitted, predict
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.metrics.scores import joined
from vaultgen.jobs.keys import key_of
from vaultgen.jobs.run import Runner
from vaultgen.jobs.store import Absent, Store
from vaultgen.jobs.waiting import in_order

_BATCH_ROWS = 100_000


async def predict_in_batches(
    run: Runner, data: Dataset, spec: EstimatorSpec, features: tuple[Feature, ...], X: Floats
) -> Predictions:
    """Shares many rows among the workers, unless each batch would have to fit the model again."""
    batches = np.array_split(X, 1 if spec.code else math.ceil(len(X) / _BATCH_ROWS))
    jobs = (run(predict_rows, data, spec, features, rows, seconds=5) for rows in batches)
    return joined(await in_order(*jobs))


def predict_rows(
    data: Dataset, spec: EstimatorSpec, features: tuple[Feature, ...], X: Floats
) -> Predictions:
    """Predicts `X` with the model fitted on the training set, which is cached.

    `features` are those of `data`, with any categories that only the new rows have.
    """
    store, key = Store.default(), key_of(fitted, (data, spec)).name
    try:
        model = store.get(key)
    except Absent:
        model = fitted(data, spec)
        if not spec.code:  # Only scikit-learn's own are sure to come back from a pickle.
            store.put(key, model)
    return predict(model, replace(data, features=features), X)
