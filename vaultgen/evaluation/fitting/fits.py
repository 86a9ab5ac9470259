"""Fits one model once, and keeps all that any note needs from that fit."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from vaultgen.arrays import Array, Floats, Ints
from vaultgen.data.dataset import Dataset, Subset, stratified
from vaultgen.evaluation.fitting.labels import LabelAdapter, without_adapter
from vaultgen.evaluation.fitting.learned import Learned, learned
from vaultgen.evaluation.fitting.prepared import fit_preprocessing, preprocess
from vaultgen.evaluation.fitting.spec import BadModel, EstimatorSpec, is_invalid_parameter, pipeline
from vaultgen.evaluation.fitting.svc_scores import fast_decision_function, is_suited, kernel_width

_TOP_PROBABILITY_WINS = {
    "HistGradientBoostingClassifier",
    "KNeighborsClassifier",
    "RandomForestClassifier",
}
_SEEN_ROWS = 500
_QUICK_SVC_ROWS = 1000  # After more, an SVC is scored by matrix products.


class FitFailed(Exception):
    """A model that was declared correctly could not be fitted to these data, or applied."""


@dataclass(frozen=True)
class Predictions:
    """A model's predicted classes and scores for some rows."""

    predicted: Ints  # Positions in `Dataset.labels`.
    scores: Floats | None  # One column a class; None if the model gives only labels.
    probabilities: bool  # Whether the scores are probabilities or decision scores.

    def take(self, rows: Array) -> "Predictions":
        scores = None if self.scores is None else self.scores[rows]
        return replace(self, predicted=self.predicted[rows], scores=scores)


class Units(NamedTuple):
    """The mean and the spread of each class's decision scores, on a fit's own training rows."""

    centre: Floats
    spread: Floats


Scored = tuple[Predictions, Units | None]  # A fit's predictions, and the units of their scores.


class Probe(NamedTuple):
    """What a ranked fit was asked besides its held-out rows. Rows are positions in `data.train`."""

    rows: Ints  # Held-out rows, each perhaps several times.
    # A line for those rows as they are, then one for each column shuffled. It has the second
    # class's score or, of more classes, the predicted class.
    answers: Floats
    seen: tuple[Ints, Predictions] | None  # For the learning curve: some of its training rows.


@dataclass(frozen=True)
class Fit:
    """What is kept of one fit. The fitted estimator itself is not."""

    rows: int  # How many it was trained on.
    predictions: Predictions  # For the rows that it was not trained on.
    learned: Learned
    warnings: tuple[str, ...]
    units: Units | None = None  # None unless it gives decision scores.
    probe: Probe | None = None

    @property
    def scored(self) -> Scored:
        return self.predictions, self.units


def fit_fold(data: Dataset, spec: EstimatorSpec, number: int, positive: int | None = None) -> Fit:
    """Trains on one fold's training side, for all classes or for one against the rest."""
    data, spec = one_against_rest(data, spec, positive)
    fold = data.folds[number]
    return fit_and_predict(data, spec, data.train.take(fold.train), data.train.X[fold.held])[0]


def fit_final(data: Dataset, spec: EstimatorSpec, positive: int | None = None) -> Fit:
    """Trains on the training set and predicts the test set."""
    data, spec = one_against_rest(data, spec, positive)
    return fit_and_predict(data, spec, data.sample(spec.max_rows).train, data.test.X)[0]


def one_against_rest(
    data: Dataset, spec: EstimatorSpec, positive: int | None
) -> tuple[Dataset, EstimatorSpec]:
    """The data and spec for `positive` against the rest, or both unchanged for None.

    As in scikit-learn's one-versus-rest, the positive class keeps its weight and the others get 1.
    """
    if positive is None:
        return data, spec
    question = tuple(data.labels.tolist()), data.labels[positive].item()
    return data.against_rest(positive), replace(spec, against_rest=question)


def fit_and_predict(
    data: Dataset, spec: EstimatorSpec, train: Subset, unseen: Array
) -> tuple[Fit, Any]:
    """What is kept of the fit, and the fitted pipeline."""
    from sklearn.exceptions import ConvergenceWarning

    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ConvergenceWarning)
        model = fitted(data, spec, train)
    unconverged = [each.message for each in caught if issubclass(each.category, ConvergenceWarning)]
    messages = dict.fromkeys(_first_paragraph(warning) for warning in unconverged)
    rows = min(len(train), spec.max_rows or len(train))
    predictions = predict(model, data, unseen)
    units = None
    if predictions.scores is not None and not predictions.probabilities:
        own = predict(model, data, train.X[seen_rows(data, spec, train)]).scores
        assert own is not None
        units = Units(own.mean(axis=0), np.where(np.ptp(own, axis=0) > 0, own.std(axis=0), 1.0))
    with _model_errors():
        return Fit(rows, predictions, learned(model, data, train), tuple(messages), units), model


def seen_rows(data: Dataset, spec: EstimatorSpec, train: Subset) -> Ints:
    """The positions in `train` of a sample of the rows that a fit on it learns from."""
    return stratified(train.y, min(_SEEN_ROWS, spec.max_rows or _SEEN_ROWS), data.seed)


def fitted(data: Dataset, spec: EstimatorSpec, train: Subset | None = None) -> Any:
    """The fitted pipeline; `model[-1]` is the estimator and `model[:-1]` its preprocessing."""
    train = data.sample(spec.max_rows).train if train is None else train
    if spec.max_rows and spec.max_rows < len(train):
        train = train.take(stratified(train.y, spec.max_rows, data.seed))
    model = pipeline(spec, data)
    with _model_errors():
        model[-1].fit(fit_preprocessing(model, data, spec.scale, train), data.labels[train.y])
    if isinstance(model[-1], LabelAdapter) and model[-1].numbered is None:
        model.steps[-1] = "model", model[-1].inner  # It took the labels as they are.
    if (data.images or len(train) > _QUICK_SVC_ROWS) and is_suited(model[-1]):
        inputs = preprocess(model, data, train.X)
        model.gamma_ = kernel_width(model[-1], inputs) if isinstance(inputs, np.ndarray) else None
    return model


def predict(model: Any, data: Dataset, X: Array) -> Predictions:
    """The classes and scores that a pipeline from `fitted` gives the rows `X`."""
    with _model_errors():
        inputs = preprocess(model, data, X)
    return predict_prepared(model, data, inputs)


def predict_prepared(model: Any, data: Dataset, inputs: Any) -> Predictions:
    """Like `predict`, for rows that have passed through the pipeline's preprocessing."""
    estimator = model[-1]
    with _model_errors():
        scores, probabilities = class_scores(estimator, inputs, getattr(model, "gamma_", None))
        labels = _labels_from(estimator, scores, probabilities)
        predicted = _positions(data, estimator.predict(inputs) if labels is None else labels)
        if scores is None:
            return Predictions(predicted, None, False)
        if not np.isfinite(scores).all():
            raise ValueError("some of its scores are not finite numbers")
        # A class that the training rows lacked can never be the answer.
        whole = np.full((len(scores), len(data.labels)), 0.0 if probabilities else scores.min())
        known = getattr(estimator, "classes_", data.labels)
        whole[:, _positions(data, known)] = scores
        return Predictions(predicted, whole, probabilities)


def predict_labels(model: Any, data: Dataset, X: Array) -> Ints:
    """The predicted classes alone, as positions in `data.labels`."""
    with _model_errors():
        return _positions(data, model[-1].predict(model[0].transform(data.inputs(X))))


def class_scores(estimator: Any, inputs: Any, gamma: float | None) -> tuple[Floats | None, bool]:
    """A score for each of the estimator's classes, if it has any, and if they are probabilities."""
    if hasattr(estimator, "predict_proba"):
        return np.asarray(estimator.predict_proba(inputs), dtype=float), True
    if not hasattr(estimator, "decision_function"):
        return None, False
    if getattr(estimator, "decision_function_shape", None) == "ovo":
        without_adapter(estimator).decision_function_shape = "ovr"  # One score for each class.
    if gamma:
        scores = fast_decision_function(estimator, gamma, inputs)
    else:
        scores = np.asarray(estimator.decision_function(inputs), dtype=float)
    return (np.column_stack([-scores, scores]) if scores.ndim == 1 else scores), False


def _labels_from(estimator: Any, scores: Floats | None, probabilities: bool) -> Array | None:
    """What `predict` would return, where the scores settle it. That saves a second pass."""
    kind = type(estimator)
    if scores is None or not kind.__module__.startswith("sklearn."):
        return None
    if kind.__name__ in _TOP_PROBABILITY_WINS:
        return np.asarray(estimator.classes_[scores.argmax(axis=1)])
    if kind.__name__ == "SVC" and not (probabilities or estimator.break_ties):
        if scores.shape[1] == 2:
            return np.asarray(estimator.classes_[(scores[:, 1] >= 0).astype(int)])
        # An SVC's score is its number of one-versus-one wins, plus a confidence below a third.
        return np.asarray(estimator.classes_[scores.round().argmax(axis=1)])
    return None


def _positions(data: Dataset, labels: Any) -> Ints:
    labels = np.asarray(labels).ravel()
    labels = labels.astype(str) if data.labels.dtype.kind == "U" else labels
    if not np.isin(labels, data.labels).all():
        raise ValueError("it predicts values that are not classes of the data")
    return np.asarray(np.searchsorted(data.labels, labels))


@contextmanager
def _model_errors() -> Iterator[None]:
    """Turns an error of the estimator into BadModel or FitFailed."""
    try:
        yield
    except (Exception, SystemExit) as error:
        if is_invalid_parameter(error):
            raise BadModel(str(error)) from None
        raise FitFailed(f"{type(error).__name__}: {_first_paragraph(error)}") from None


def _first_paragraph(message: object) -> str:
    return " ".join(str(message).strip().split("\n\n")[0].split())[:400]
