"""An evaluation: data, models and a metric, from which fits, scores and comparisons are asked."""

import asyncio
from collections.abc import Callable, Coroutine, Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal, TypeVar

from vaultgen.data.dataset import Dataset
from vaultgen.data.split import COMPARISON_ROWS
from vaultgen.evaluation.binary import binary_cross_validation, binary_data, binary_test
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.metrics.metric import Metric, choose_metric
from vaultgen.evaluation.metrics.scores import Scores
from vaultgen.evaluation.models import Model, make_model
from vaultgen.evaluation.ranking import Ranking, rank
from vaultgen.evaluation.results import (
    BinaryPredictions,
    BinaryResult,
    CrossValidation,
    Failure,
    FoldChoice,
    ModelResult,
    Search,
    specs_in_folds,
)
from vaultgen.evaluation.thresholds.choice import ThresholdGoal
from vaultgen.evaluation.thresholds.thresholded import (
    Thresholded,
    apply_threshold,
    as_predicted,
    default_predictions,
)
from vaultgen.evaluation.training import attempt, cross_validate, final_fit, probed_fits
from vaultgen.evaluation.tuning.search import choose_in_fold, criterion_for, search_of
from vaultgen.jobs.run import Runner, run_here
from vaultgen.jobs.scheduler import subject
from vaultgen.jobs.waiting import both, in_order
from vaultgen.settings import Costs, MetricName

Result = TypeVar("Result")


class Evaluation:
    """Models on one data set, judged by one metric.

    Making one computes nothing. Each answer is computed when it is first awaited, by jobs that go
    through `run`, and is then kept. `positive` is a position in `data.labels`, by default the last.
    `costs` and `target_recall` choose the models' thresholds. With `refold_binary`, one class
    against the rest gets folds that are stratified by yes and no, in place of the data's own.
    """

    def __init__(
        self,
        data: Dataset,
        models: Sequence[Model] = (),
        metric: MetricName | Literal["auto"] = "auto",
        *,
        positive: int | None = None,
        costs: Costs | None = None,
        target_recall: float | None = None,
        refold_binary: bool = False,
        comparison_rows: int = COMPARISON_ROWS,
        run: Runner = run_here,
    ) -> None:
        self.data, self.models, self.run = data, tuple(models), run
        self.positive = len(data.labels) - 1 if positive is None else positive
        self.metric = choose_metric(metric, data, self.positive, costs)
        self.threshold_goal = ThresholdGoal(costs, target_recall)
        self.refolds_binary = refold_binary and len(data.labels) != 2
        self._comparison_rows = comparison_rows
        self._tasks: dict[Hashable, asyncio.Future[Any]] = {}

    @property
    def positive_name(self) -> str:
        return self.data.classes[self.positive]

    @property
    def negative_name(self) -> str:
        """The other class of two, or "not 5"."""
        classes = self.data.classes
        return classes[1 - self.positive] if len(classes) == 2 else f"not {self.positive_name}"

    @cached_property
    def comparison_data(self) -> Dataset:
        """The rows on which the models are cross-validated: all, or a sample of large data."""
        return self.data.sample(self._comparison_rows)

    # Models

    def of_kind(self, kind: str) -> Model | None:
        """The first model of that scikit-learn class."""
        return next((model for model in self.models if model.kind == kind), None)

    def spec(self, estimator: str, /, **params: object) -> EstimatorSpec:
        """The spec of an estimator, scaled as `scale = "auto"` would for these data."""
        scale = self.data.preprocessing.automatic_scale(estimator.rpartition(".")[2])
        return EstimatorSpec(estimator, dict(sorted(params.items())), scale)

    async def extra_model(self, title: str, spec: EstimatorSpec) -> Model:
        """A model that can be evaluated beside `models`, but is not ranked."""
        model = await make_model(f"extra {title} {spec}", spec, self.data.seed, self.run)
        return replace(model, title=title, declared=False)

    async def dummy(self) -> Model:
        """The model that ignores the features. It is one of `models`, if they hold it."""
        spec = self.spec("sklearn.dummy.DummyClassifier", strategy="prior")
        declared = next((m for m in self.models if m.spec == spec and not m.candidates), None)
        return declared or await self.extra_model("the dummy", spec)

    # Fits and scores

    async def cross_validate(self, spec: EstimatorSpec) -> CrossValidation:
        """Cross-validates an estimator, in one round. Raises FitFailed if it cannot be fitted."""
        return await cross_validate(self.run, spec, self.comparison_data)

    async def result(self, model: Model) -> ModelResult | Failure:
        """The model's cross-validation, final fit and test scores."""
        return await self.once("result", model, lambda: attempt(model, self._result(model)))

    async def results(self) -> tuple[ModelResult | Failure, ...]:
        """The result of each model, in the order of `models`."""
        return await in_order(*map(self.result, self.models))

    async def failures(self) -> list[Failure]:
        return [each for each in await self.results() if isinstance(each, Failure)]

    async def _result(self, model: Model) -> ModelResult:
        model = await self.tuned(model)
        fit, cv = await both(
            final_fit(self.run, model.spec, self.data), self.nested(model, self.comparison_data)
        )
        test = Scores.of(self.data.test.y, fit.predictions.predicted, len(self.data.labels))
        return ModelResult(model, cv, fit, test, await self.search(model))

    async def nested(self, model: Model, data: Dataset) -> CrossValidation:
        """Cross-validates a model in every round. A search starts afresh in each fold."""

        async def one_round(number: int, rows: Dataset) -> CrossValidation:
            choices = await self.fold_choices(model, rows)
            specs = specs_in_folds(model, choices, rows)
            fits = await probed_fits(self.run, specs, data, number)
            return CrossValidation(rows, fits, specs, choices)

        first, *repeats = await in_order(*(one_round(*each) for each in enumerate(data.rounds)))
        return replace(first, repeats=tuple(repeats))

    # Tuning

    async def search(self, model: Model) -> Search | None:
        """The model's grid search, if it has one. Raises FitFailed if no candidate fits."""
        if not model.candidates:
            return None
        criterion = criterion_for(model, self.data, self.metric, self.threshold_goal)
        return await self.once(
            "search", model, lambda: search_of(self.run, model, self.comparison_data, criterion)
        )

    async def tuned(self, model: Model) -> Model:
        """The model with the values that its search chose.

        Do not cross-validate it on the folds that chose them: use `nested`.
        """
        search = await self.search(model)
        return model.taking(search.best.candidate) if search else model

    async def fold_choices(self, model: Model, data: Dataset) -> tuple[FoldChoice, ...]:
        """What the model's search chooses inside each fold of `data`. Empty without a search."""
        if not (search := await self.search(model)):
            return ()
        sample, folds = data.sample(COMPARISON_ROWS), range(len(data.folds))
        return await in_order(*(choose_in_fold(self.run, search, sample, at) for at in folds))

    # Thresholds and comparisons

    async def thresholded(self, result: ModelResult) -> Thresholded:
        """The model's predictions at the threshold that `costs` or `target_recall` call for."""
        return await self.once(
            "decision",
            result.model,
            lambda: apply_threshold(
                self.run, result, self.data, self.positive, self.threshold_goal
            ),
        )

    async def predictions_for(self, result: ModelResult, metric: Metric) -> Thresholded:
        """The predictions that this metric scores. Only the cost metric gets thresholded ones."""
        if metric.name == "cost":
            return await self.thresholded(result)
        return (
            as_predicted(result) if metric.uses_labels else default_predictions(result, self.data)
        )

    async def ranking(self, metric: Metric | None = None) -> Ranking:
        """The models compared with each other and with the dummy, by this metric or another."""
        by = metric or self.metric

        async def ranked() -> Ranking:
            outcomes = await in_order(*map(self.result, (await self.dummy(), *self.models)))
            fitted = dict.fromkeys(each for each in outcomes if isinstance(each, ModelResult))
            able = [result for result in fitted if by.applies_to(result.cv.predictions)]
            predictions = await in_order(*(self.predictions_for(result, by) for result in able))
            unranked = tuple(result for result in fitted if result not in able)
            predictions_for = dict(zip(able, predictions, strict=True))
            return await rank(self.run, self.data, by, predictions_for, unranked)

        return await self.once(f"ranking by {by}", None, ranked)

    # The positive class against the rest

    async def binary(self, model: Model) -> BinaryResult | Failure:
        """The model, cross-validated on the positive class against the rest."""
        return await self.once("binary", model, lambda: attempt(model, self._binary(model)))

    async def binary_test(self, result: BinaryResult) -> BinaryPredictions:
        """The model's predictions for the test set, after training on all of `result.data`."""
        return await binary_test(self.run, result, self.positive)

    async def _binary(self, model: Model) -> BinaryResult:
        if len(self.data.labels) != 2:
            model = model.for_binary()
        data = await binary_data(self.run, self.data, model, self.positive, self.refolds_binary)
        model, choices = await self.tuned(model), await self.fold_choices(model, data)
        ranked = len(data.labels) == 2 and data is self.comparison_data
        return await binary_cross_validation(self.run, model, data, self.positive, choices, ranked)

    def once(
        self, what: str, model: Model | None, work: Callable[[], Coroutine[Any, Any, Result]]
    ) -> asyncio.Future[Result]:
        """Starts the work when `what` is first asked of the model, and shares its answer."""

        async def named() -> Result:
            subject.set(model.title if model else "the comparison")
            return await work()

        key = what, model and model.name
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(named())
        return self._tasks[key]
