"""What every topic asks for results. Nothing here computes: the scheduler does, once."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from vaultgen.data.dataset import Dataset
from vaultgen.data.preprocessing import automatic_scale
from vaultgen.data.read import read_source
from vaultgen.data.source import Source
from vaultgen.evaluation.binary import binary_result, binary_test, studied_binary
from vaultgen.evaluation.fitting.fits import Fit, FitFailed, fit_final, fit_fold
from vaultgen.evaluation.fitting.recipe import BadModel, Recipe, blueprint
from vaultgen.evaluation.inspection.plane import Plane, choose_plane
from vaultgen.evaluation.metrics.metric import Measure, choose_measure
from vaultgen.evaluation.metrics.scores import Scores
from vaultgen.evaluation.models import Model, bad_model, checked_model
from vaultgen.evaluation.positive import Positive, choose_positive
from vaultgen.evaluation.ranking import Decision, Ranking, decision_of, rank
from vaultgen.evaluation.results import (
    Answers,
    BinaryResult,
    CrossValidation,
    Failure,
    FoldChoice,
    Material,
    ModelResult,
    Scene,
    Search,
    recipes_in_folds,
)
from vaultgen.evaluation.tuning.search import choose_in_fold, search_of
from vaultgen.evaluation.uncertainty.intervals import Difference, difference
from vaultgen.jobs.scheduler import Crashed, Scheduler, subject
from vaultgen.jobs.waiting import both
from vaultgen.jobs.waiting import in_order as in_order
from vaultgen.loading.sources import borrowing, reading_arguments
from vaultgen.notes.topic import Cost, Topic, UserLesson
from vaultgen.settings import LabelMetric, Settings

Result = TypeVar("Result")

SAMPLE_ROWS = 2000  # For the lessons' sweeps.
COMPARISON_ROWS = 10_000
SCENE_SOURCE = "wine"


class Study:
    def __init__(
        self,
        settings: Settings,
        scheduler: Scheduler,
        source: Source,
        positive: Positive,
        models: Sequence[Model],
        topics: Iterable[Topic],
    ) -> None:
        self.settings, self.run = settings, scheduler.run
        self.data, self.about, self.audit = source.data, source.about, source.audit
        self.positive, self.positive_reason = positive.index, positive.reason
        self.models = tuple(models)
        self.measure = choose_measure(settings.evaluation, self.data, self.positive)
        # The lessons' experiments compare plain answers.
        metric = self.measure.metric
        self.lesson_metric: LabelMetric = (
            metric if metric in ("accuracy", "f1_macro") else "balanced_accuracy"
        )
        self.lesson_metric_name = Measure(self.lesson_metric).title
        self.lessons: dict[str, Topic] = {}  # The chosen ones by title, once they are arranged.
        self.ledger: list[dict[str, Any]] = []  # What earlier builds of the vault left.
        self._costs = {topic.estimator: topic.cost for topic in topics}
        self._tasks: dict[Hashable, asyncio.Future[Any]] = {}

    @classmethod
    async def open(
        cls, settings: Settings, scheduler: Scheduler, topics: Iterable[Topic] = ()
    ) -> "Study":
        """Reads the data and checks the models, so that bad input is refused before training."""
        source = await scheduler.run(read_source, *reading_arguments(settings))
        positive = scheduler.run(
            choose_positive, source.data, settings.data.positive, source.about.digits
        )
        checked = (
            checked_model(model, settings, source.data, scheduler) for model in settings.models
        )
        models = await asyncio.gather(*checked)
        return cls(settings, scheduler, source, await positive, models, topics)

    @property
    def positive_name(self) -> str:
        return self.data.classes[self.positive]

    @property
    def negative_name(self) -> str:
        """The other class of two, or "not 5"."""
        classes = self.data.classes
        return classes[1 - self.positive] if len(classes) == 2 else f"not {self.positive_name}"

    @property
    def learnt_classes(self) -> int:
        """How many classes have training rows."""
        return int((self.data.counts > 0).sum())

    @property
    def chapters(self) -> set[str]:
        """Those of which a built-in lesson was chosen."""
        return {t.chapter for t in self.lessons.values() if not isinstance(t, UserLesson)}

    @cached_property
    def sample(self) -> Dataset:
        return self.data.sample(SAMPLE_ROWS, SAMPLE_ROWS)

    @cached_property
    def comparison_data(self) -> Dataset:
        return self.data.sample(COMPARISON_ROWS)

    def of_kind(self, kind: str) -> Model | None:
        return next((model for model in self.models if model.kind == kind), None)

    def recipe(self, estimator: str, data: Dataset | None = None, /, **params: object) -> Recipe:
        """A fixed experiment's estimator, scaled as `scale = "auto"` would for these data."""
        scale = automatic_scale(data or self.data, estimator.rpartition(".")[2])
        return Recipe(estimator, dict(sorted(params.items())), scale)

    async def fixed(self, title: str, recipe: Recipe) -> Model:
        """A teaching model, which stands whatever the settings declare."""
        plan = await self.run(blueprint, recipe, self.settings.seed)
        return Model(f"fixed {title} {recipe}", title, recipe, plan, declared=False)

    async def dummy(self) -> Model:
        recipe = self.recipe("sklearn.dummy.DummyClassifier", strategy="prior")
        declared = next((m for m in self.models if m.recipe == recipe and not m.candidates), None)
        return declared or await self.fixed("the dummy", recipe)

    async def borrow(self, source: str) -> Source:
        """A bundled set, for a note that needs what the vault's data lack."""
        return await self.run(read_source, *reading_arguments(borrowing(self.settings, source)))

    async def own_or_digits(self, suitable: bool) -> Material:
        source = self if suitable else await self.borrow("digits")
        return Material(source.data, source.about, borrowed=not suitable)

    async def scene(self, choose: Callable[[Dataset], Plane | None] = choose_plane) -> Scene:
        if plane := await self.run(choose, self.data, seconds=1):
            return Scene(plane.named_as(self.data), self.about, borrowed=False)
        return await self.borrowed_scene(choose)

    async def borrowed_scene(
        self, choose: Callable[[Dataset], Plane | None] = choose_plane
    ) -> Scene:
        """For a lesson that the vault's own pair of features cannot serve."""
        source = await self.borrow(SCENE_SOURCE)
        plane = await self.run(choose, source.data, seconds=1)
        assert plane, "the built-in set has continuous features, in very different units"
        return Scene(plane.named_as(source.data), source.about, borrowed=True)

    def fit_seconds(self, recipe: Recipe, data: Dataset, rows: int, positive: int | None) -> float:
        cost = self._costs.get(recipe.class_name, Cost())
        millions = min(rows, recipe.max_rows or rows) * len(data.features) / 1e6
        many = cost.per_class and positive is None and len(data.labels) > 2
        # Other work waits for these fits, so even a small one goes before a figure.
        return 0.2 + millions * cost.seconds * (len(data.labels) if many else 1)

    async def cross_validate(self, recipe: Recipe, data: Dataset) -> CrossValidation:
        """Raises FitFailed if the model cannot be fitted."""
        recipes = (recipe,) * len(data.folds)
        return CrossValidation(data, await self.fold_fits(recipes, data), recipes)

    async def validate(self, model: Model, data: Dataset) -> CrossValidation:
        """The same for a model of the settings, whose search starts afresh in each fold."""
        choices = await self.choices(model, data)
        recipes = recipes_in_folds(model, choices, data)
        return CrossValidation(data, await self.fold_fits(recipes, data), recipes, choices)

    async def fold_fits(
        self, recipes: Sequence[Recipe], data: Dataset, positive: int | None = None
    ) -> tuple[Fit, ...]:
        """One recipe for each fold."""

        def fit(at: int, recipe: Recipe) -> Awaitable[Fit]:
            seconds = self.fit_seconds(recipe, data, len(data.folds[at].train), positive)
            return self.run(fit_fold, data, recipe, at, positive, seconds=seconds)

        return await in_order(*(fit(at, recipe) for at, recipe in enumerate(recipes)))

    async def search(self, model: Model) -> Search | None:
        """Raises FitFailed if no candidate can be fitted."""
        if not model.candidates:
            return None
        return await self.once("search", model, lambda: search_of(self, model))

    async def settled(self, model: Model) -> Model:
        """With the values that its search chose. To score them on the folds would flatter."""
        search = await self.search(model)
        return model.taking(search.best.candidate) if search else model

    async def choices(self, model: Model, data: Dataset) -> tuple[FoldChoice, ...]:
        """What its search chooses inside each fold of these data. Empty without a search."""
        if not (search := await self.search(model)):
            return ()
        sample, folds = data.sample(COMPARISON_ROWS), range(len(data.folds))
        return await in_order(*(choose_in_fold(self, search, sample, at) for at in folds))

    async def final_fit(self, recipe: Recipe, data: Dataset, positive: int | None = None) -> Fit:
        seconds = self.fit_seconds(recipe, data, len(data.train), positive)
        return await self.run(fit_final, data, recipe, positive, seconds=seconds)

    async def difference(self, first: CrossValidation, second: CrossValidation) -> Difference:
        """Of two models on the same folds, by the lessons' metric."""
        predicted = first.predictions.predicted, second.predictions.predicted
        return await self.run(difference, first.design, *predicted, self.lesson_metric)

    async def attempt(self, model: Model, work: Awaitable[Result]) -> Result | Failure:
        """For work on a model of the settings, which may fail on any data."""
        try:
            return await work
        except (FitFailed, Crashed) as error:
            return Failure(model, str(error))
        except BadModel as error:
            raise bad_model(self.settings, model.name, error) from None

    async def result(self, model: Model) -> ModelResult | Failure:
        return await self.once("result", model, lambda: self.attempt(model, self._result(model)))

    async def failures(self) -> list[Failure]:
        outcomes = await asyncio.gather(*map(self.result, self.models))
        return [outcome for outcome in outcomes if isinstance(outcome, Failure)]

    async def ranking(self, measure: Measure | None = None) -> Ranking:
        by = measure or self.measure
        return await self.once(f"ranking by {by}", None, lambda: rank(self, by))

    async def decision(self, result: ModelResult) -> Decision:
        return await self.once("decision", result.model, lambda: decision_of(self, result))

    async def studied(self) -> ModelResult:
        """The model that Evaluation/ studies, with its results on all classes."""
        detector = (await self.binary()).model  # Its pixels may be scaled differently.
        result = await self.result(next((m for m in self.models if m == detector), detector))
        return result if isinstance(result, ModelResult) else (await self.ranking()).winner

    async def binary(self) -> BinaryResult:
        """The studied model on the positive class against the rest. It always has scores."""
        return await self.once("binary", None, lambda: studied_binary(self))

    async def binary_of(self, model: Model) -> BinaryResult | Failure:
        return await self.once(
            "binary", model, lambda: self.attempt(model, binary_result(self, model))
        )

    async def binary_beside(self, model: Model) -> BinaryResult | Failure:
        """Like `binary_of`, on the studied model's sample if that one has a row cap."""
        cap = (await self.binary()).model.recipe.max_rows
        return await self.binary_of(model.capped(cap) if cap else model)

    async def binary_test(self, result: BinaryResult) -> Answers:
        """The same model, trained on all of `result.data`, answering the test set."""
        return await binary_test(self, result)

    @property
    def refolds_binary(self) -> bool:
        """Images in file order get folds stratified by yes and no, as `cv=3` would give them."""
        return self.about.split == "given" and len(self.data.labels) != 2

    def once(
        self, what: str, model: Model | None, work: Callable[[], Coroutine[Any, Any, Result]]
    ) -> asyncio.Future[Result]:
        async def named() -> Result:
            subject.set(model.title if model else "the comparison")
            return await work()

        key = what, model and model.name
        if key not in self._tasks:
            self._tasks[key] = asyncio.create_task(named())
        return self._tasks[key]

    async def _result(self, model: Model) -> ModelResult:
        model = await self.settled(model)
        fit, cv = await both(
            self.final_fit(model.recipe, self.data), self.validate(model, self.comparison_data)
        )
        test = Scores.of(self.data.test.y, fit.predictions.predicted, len(self.data.labels))
        return ModelResult(model, cv, fit, test, await self.search(model))
