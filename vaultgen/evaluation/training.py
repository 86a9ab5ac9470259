"""Asks for a model's fits as jobs: one in each fold, and one on the whole training set."""

from collections.abc import Awaitable, Sequence
from dataclasses import replace
from typing import TypeVar

from vaultgen.data.dataset import Dataset
from vaultgen.errors import ErrorText, InputError
from vaultgen.evaluation.fitting.fits import Fit, FitFailed, fit_final, fit_fold
from vaultgen.evaluation.fitting.spec import BadModel, EstimatorSpec
from vaultgen.evaluation.inspection.probes import fit_and_probe
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import CrossValidation, Failure
from vaultgen.jobs.run import Runner
from vaultgen.jobs.scheduler import Crashed
from vaultgen.jobs.waiting import in_order

Result = TypeVar("Result")

# Rough seconds for a million values of training data.
_USUAL_SECONDS = 0.6
_SECONDS = {
    "DummyClassifier": 0.01,
    "GaussianNB": 0.03,
    "LinearDiscriminantAnalysis": 0.2,
    "SGDClassifier": 0.4,
    "HistGradientBoostingClassifier": 1,
    "SVC": 2.5,
}
_ONE_FIT_PER_CLASS = ("SGDClassifier", "HistGradientBoostingClassifier")
_SMALL_CELLS = 20_000  # With fewer, a fit is too short for a job of its own.


def fit_seconds(
    spec: EstimatorSpec, data: Dataset, rows: int, positive: int | None = None
) -> float:
    """A guess at the time of a fit, which only orders the queue and paces the progress bar."""
    millions = min(rows, spec.max_rows or rows) * len(data.features) / 1e6
    seconds = millions * _SECONDS.get(spec.class_name, _USUAL_SECONDS)
    if spec.class_name in _ONE_FIT_PER_CLASS and positive is None and len(data.labels) > 2:
        seconds *= len(data.labels)
    return 0.2 + seconds  # Other work waits for these fits, so even a small one precedes a figure.


async def fold_fits(
    run: Runner, specs: Sequence[EstimatorSpec], data: Dataset, positive: int | None = None
) -> tuple[Fit, ...]:
    """Fits one spec in each fold. With `positive`, each tells that class from the rest."""

    def fit(number: int, spec: EstimatorSpec) -> Awaitable[Fit]:
        seconds = fit_seconds(spec, data, len(data.folds[number].train), positive)
        return run(fit_fold, data, spec, number, positive, seconds=seconds)

    return await in_order(*(fit(number, spec) for number, spec in enumerate(specs)))


async def probed_fits(
    run: Runner, specs: Sequence[EstimatorSpec], data: Dataset, round_: int = 0
) -> tuple[Fit, ...]:
    """Fits one spec in each fold of a round, and asks each fit what importance needs."""
    whole = dict(enumerate(specs))
    batches = [whole] if data.train.X.size < _SMALL_CELLS else [{n: s} for n, s in whole.items()]
    seconds = fit_seconds(specs[0], data, len(data.folds[-1].train))
    work = (run(fit_and_probe, data, round_, each, seconds=seconds * len(each)) for each in batches)
    return sum(await in_order(*work), ())


async def cross_validate_repeatedly(
    run: Runner, spec: EstimatorSpec, data: Dataset
) -> CrossValidation:
    """Like `cross_validate`, in every round."""
    first, *repeats = await in_order(*(cross_validate(run, spec, each) for each in data.rounds))
    return replace(first, repeats=tuple(repeats))


async def cross_validate(run: Runner, spec: EstimatorSpec, data: Dataset) -> CrossValidation:
    """Fits the same spec in every fold. Raises FitFailed if it cannot be fitted."""
    specs = (spec,) * len(data.folds)
    return CrossValidation(data, await fold_fits(run, specs, data), specs)


async def final_fit(
    run: Runner, spec: EstimatorSpec, data: Dataset, positive: int | None = None
) -> Fit:
    """Fits the spec on the training set, and predicts the test set."""
    seconds = fit_seconds(spec, data, len(data.train), positive)
    return await run(fit_final, data, spec, positive, seconds=seconds)


async def attempt(model: Model, work: Awaitable[Result]) -> Result | Failure:
    """The result of `work`, or a Failure if the model cannot be fitted to these data.

    Raises InputError if the model would fail on any data.
    """
    try:
        return await work
    except (FitFailed, Crashed) as error:
        return Failure(model, ErrorText(error))
    except BadModel as error:
        raise InputError(f"{model.origin or model.title}: {error}") from None
