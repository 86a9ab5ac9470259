"""The job that applies a model to new rows."""

from dataclasses import replace

from vaultgen.arrays import Floats
from vaultgen.data.dataset import Dataset, Feature
from vaultgen.evaluation.fitting.fits import Predictions, fitted, predict
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.jobs.keys import key_of
from vaultgen.jobs.store import Absent, Store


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
