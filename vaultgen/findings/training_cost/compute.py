"""Times fits and predictions on small samples."""

import _thread
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache, partial
from typing import Any, Literal, NamedTuple, TypeVar

import numpy as np

from vaultgen.arrays import Array
from vaultgen.data.dataset import Dataset
from vaultgen.evaluation.fitting.fits import FitFailed, fitted, predict_labels
from vaultgen.evaluation.fitting.prepared import forget_preprocessing
from vaultgen.evaluation.fitting.spec import EstimatorSpec, pipeline

Result = TypeVar("Result")

ROWS, QUERIES = 400, 300
NEIGHBOUR_ROWS, NEIGHBOUR_QUERIES = 8000, 500
PATIENCE = 12  # Seconds for all the measurements of one model.
_REPEATS, _REPEAT_WITHIN = 3, 0.006


class Timing(NamedTuple):
    rows: int
    fit: float  # Milliseconds, to two significant digits.
    predict: float  # For the same queries, however many the training rows.


Outcome = Timing | Literal["failed", "stopped"]


class _OutOfTime(BaseException):
    """Not an Exception, so that a model which catches its own errors lets it through."""


def model_sizes(data: Dataset) -> tuple[int, int]:
    most = min(ROWS, len(data.train))
    return max(1, most // 4), most


def time_model(data: Dataset, spec: EstimatorSpec, patience: float) -> tuple[Outcome, ...]:
    """Times a model with its preprocessing, at each of `model_sizes`."""
    pipeline(spec, data)  # Imports the estimator.

    def measure(sample: Dataset) -> Timing:
        model, fit = _timed(partial(fitted, sample, spec, sample.train))
        _, predict = _timed(partial(predict_labels, model, sample, sample.test.X))
        return Timing(len(sample.train), fit, predict)

    samples = [data.sample(rows, QUERIES) for rows in model_sizes(data)]
    return _within(patience, [partial(measure, sample) for sample in samples])


def time_neighbours(sample: Dataset) -> tuple[Timing, ...]:
    """Times a brute-force neighbour search, as the rows double three times."""
    from sklearn.neighbors import KNeighborsClassifier

    _warm_up()
    train, test = _preprocessed(sample)
    return tuple(
        _measure(KNeighborsClassifier(algorithm="brute"), train[:rows], sample.train.y[:rows], test)
        for rows in (len(train) // share for share in (8, 4, 2, 1))
    )


def time_strategies(sample: Dataset, patience: float) -> tuple[Outcome, ...]:
    """Times an SVC by one-versus-one, then by one-versus-rest."""
    from sklearn.multiclass import OneVsRestClassifier
    from sklearn.svm import SVC

    train, test = _preprocessed(sample)
    models = SVC(), OneVsRestClassifier(SVC())
    return _within(patience, [partial(_measure, m, train, sample.train.y, test) for m in models])


def _preprocessed(data: Dataset) -> tuple[Any, Any]:
    """The training and test rows after the usual preprocessing, fitted on the first."""
    scale = data.preprocessing.automatic_scale("KNeighborsClassifier")  # Never a sparse matrix.
    prepare = data.preprocessing.transformer(scale)
    train = prepare.fit_transform(data.inputs(data.train.X))
    return train, prepare.transform(data.inputs(data.test.X))


def _measure(model: Any, train: Array, y: Array, test: Array) -> Timing:
    _, fit = _timed(partial(model.fit, train, y))
    return Timing(len(train), fit, _timed(partial(model.predict, test))[1])


def _within(seconds: float, measurements: Sequence[Callable[[], Timing]]) -> tuple[Outcome, ...]:
    _warm_up()
    outcomes: list[Outcome] = ["stopped"] * len(measurements)
    with suppress(_OutOfTime), _deadline(seconds):
        for at, measure in enumerate(measurements):
            try:
                outcomes[at] = measure()
            except FitFailed:
                outcomes[at] = "failed"
    return tuple(outcomes)


@contextmanager
def _deadline(seconds: float) -> Iterator[None]:
    """Interrupts at the next line of Python. The signal is only simulated: Windows has no alarm."""

    def interrupt(*_: object) -> None:
        raise _OutOfTime

    timer = threading.Timer(seconds, _thread.interrupt_main, [signal.SIGABRT])
    before = signal.signal(signal.SIGABRT, interrupt)
    try:
        timer.start()
        yield
    finally:
        timer.cancel()
        signal.signal(signal.SIGABRT, before)


@cache
def _warm_up() -> None:
    """Makes scikit-learn load what it loads at first use, which is no model's own cost."""
    from sklearn.neighbors import KNeighborsClassifier
    from sklearn.pipeline import make_pipeline

    X = np.eye(8)
    make_pipeline(KNeighborsClassifier(algorithm="brute")).fit(X, np.arange(8) % 2).predict(X)


def _timed(work: Callable[[], Result]) -> tuple[Result, float]:
    """Processor time, which other programs barely disturb. Quick work gets its best of three."""
    times: list[float] = []
    while True:
        forget_preprocessing()  # Or only the first model would pay for it.
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
        # A coarse clock, as on Windows, misses most quick runs: they share its first tick.
        if (len(times) >= _REPEATS and min(times)) or sum(times) > _REPEAT_WITHIN:
            seconds = min(times) or sum(times) / len(times)
            return result, float(f"{1000 * seconds:.2g}")
