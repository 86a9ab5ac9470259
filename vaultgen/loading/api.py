"""A vault's data and models, for use from Python."""

import os
import warnings
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from vaultgen.arrays import Array, Ints
from vaultgen.data.builtin import column_name
from vaultgen.data.dataset import Dataset, Fold
from vaultgen.data.preprocessing import Scale
from vaultgen.data.read import read_source
from vaultgen.data.source import Source
from vaultgen.errors import InputError, did_you_mean
from vaultgen.evaluation.fitting.fits import fitted
from vaultgen.evaluation.fitting.labels import by_label
from vaultgen.evaluation.fitting.spec import BadModel, EstimatorSpec
from vaultgen.evaluation.inspection.plane import choose_plane
from vaultgen.evaluation.positive import choose_positive
from vaultgen.jobs import loop
from vaultgen.jobs.keys import key_of
from vaultgen.jobs.run import Runner
from vaultgen.jobs.scheduler import Scheduler
from vaultgen.jobs.store import Absent, Store
from vaultgen.loading.decision import choose_decider
from vaultgen.loading.evaluation import load_evaluation
from vaultgen.loading.models import bad_model, spec_for
from vaultgen.loading.sources import PLANE_SOURCE, borrowing, reading_arguments
from vaultgen.settings import BUILT_IN_SOURCES, ModelSettings, Settings
from vaultgen.settings.config import read_settings

Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Data:
    """A data set, split as the notes split it. A user's table gives DataFrames, the rest arrays."""

    _data: Dataset = field(repr=False)
    _whole: Source = field(repr=False)
    _settings: Settings = field(repr=False)
    _positive: int | None = field(default=None, repr=False)  # If an evaluation has chosen it.

    def __repr__(self) -> str:
        train, test, features = self._data.train, self._data.test, self._data.features
        rows = f"{len(train)} training and {len(test)} test rows"
        return f"<{self._whole.about.name}: {rows}, {len(features)} features>"

    @cached_property
    def X_train(self) -> Any:
        return self._data.inputs(self._data.train.X)

    @cached_property
    def X_test(self) -> Any:
        return self._data.inputs(self._data.test.X)

    @cached_property
    def y_train(self) -> Array:
        return self._data.labels[self._data.train.y]

    @cached_property
    def y_test(self) -> Array:
        return self._data.labels[self._data.test.y]

    @property
    def folds(self) -> list[Fold]:
        """Pairs of training and held-out positions: pass it as `cv`."""
        return list(self._data.folds)

    @property
    def repeated_folds(self) -> list[Fold]:
        """The folds of every round, `folds` first. Models are ranked by their mean over these."""
        return list(self._data.all_folds)

    @property
    def held(self) -> Ints:
        """The training rows that some fold holds out: all, unless folds go forward in time."""
        return self._data.held

    @property
    def feature_names(self) -> list[str]:
        return [column_name(feature, self._whole.about) for feature in self._data.features]

    @property
    def image_shape(self) -> tuple[int, int] | None:
        return self._data.image_shape

    @cached_property
    def positive(self) -> Any:
        """The label of the positive class."""
        data, index = self._whole.data, self._positive
        if index is None:
            wanted = self._settings.data.positive
            index = choose_positive(data, wanted, self._whole.about.digits).index
        return data.labels[index].item()

    @property
    def preprocessing(self) -> Any:
        """A new, unfitted transformer: what `scale = "auto"` puts before a model."""
        return self.preprocessor(self._data.preprocessing.automatic_scale())

    def preprocessor(self, scale: Scale) -> Any:
        """The same with a chosen scaling: "standard", "unit" (pixels to [0, 1]) or "none"."""
        return self._data.preprocessing.transformer(scale)

    def by_label(self, estimator: Any) -> Any:
        """A copy that takes these labels, also in `class_weight`, as the vault's models do."""
        from sklearn.base import clone

        return by_label(clone(estimator), self._data.labels.tolist(), self.positive)

    def sample(self, rows: int | None, test_rows: int | None = None) -> "Data":
        """The stratified sample of that size that the notes use."""
        return replace(self, _data=self._data.sample(rows, test_rows))

    def two_features(self) -> "Data":
        """The two features and the rows that the notes' pictures and worked examples use."""
        if plane := choose_plane(self._whole.data):
            return replace(self, _data=plane.data)
        return _data(borrowing(self._settings, PLANE_SOURCE)).two_features()


def load(vault: str | os.PathLike[str], source: str | None = None) -> Data:
    """Implements `vaultgen.load`."""
    settings = read_settings(Path(vault).expanduser())
    if source is not None and source not in BUILT_IN_SOURCES:
        raise InputError(
            f"{source!r} is not a built-in set. {did_you_mean(source, BUILT_IN_SOURCES)}"
        )
    return _data(borrowing(settings, source or settings.data.source))


def model(vault: str | os.PathLike[str], name: str | None = None) -> Any:
    """Implements `vaultgen.model`."""
    settings = read_settings(Path(vault).expanduser())
    pipeline = _deciding_model(settings) if name is None else _named_model(settings, name)
    source = _source(settings)
    if source.schema:
        from vaultgen.loading.row_reader import RowReader

        pipeline.steps.insert(0, ("read", RowReader(source.schema)))
    elif source.about.files:
        from vaultgen.loading.picture_reader import PictureReader

        pipeline.steps.insert(0, ("read", PictureReader()))
    return pipeline


def has_texts(settings: Settings) -> bool:
    """Whether any feature is a text. What is read for this is cached for the build."""
    source = _ask(settings, lambda run: run(read_source, *reading_arguments(settings)))
    return bool(source.data.texts)


def declared_model(settings: Settings, name: str) -> ModelSettings:
    """The settings of `[models.NAME]`. Raises InputError if there is none."""
    declared = {each.name: each for each in settings.models}
    if name not in declared:
        raise InputError(f"{settings.vault} has no model {name!r}. {did_you_mean(name, declared)}")
    return declared[name]


def _named_model(settings: Settings, name: str) -> Any:
    """The fitted pipeline of `[models.NAME]`, with the values that its search chose."""

    async def searched(run: Runner) -> EstimatorSpec:
        evaluation = (await load_evaluation(settings, run)).evaluation
        own = next(each for each in evaluation.models if each.name == name)
        return (await evaluation.tuned(own)).spec

    declared, data = declared_model(settings, name), _source(settings).data
    try:
        spec = _ask(settings, searched) if declared.search else spec_for(declared, settings, data)
        return fitted(data, spec)
    except BadModel as error:
        raise bad_model(settings, name, error) from None


def _deciding_model(settings: Settings) -> Any:
    """The fitted pipeline of the model of Findings, which answers at that note's threshold."""
    decider = _ask(settings, lambda run: choose_decider(settings, run, None))
    evaluation = decider.evaluation
    for caution in decider.cautions:
        warnings.warn(caution, stacklevel=4)
    pipeline = fitted(evaluation.data, decider.model.spec)
    if decider.threshold is not None:
        from vaultgen.loading.at_threshold import AtThreshold

        positive = evaluation.data.labels[evaluation.positive].item()
        pipeline.steps[-1] = "model", AtThreshold.around(pipeline[-1], positive, decider.threshold)
    return pipeline


def _ask(settings: Settings, question: Callable[[Runner], Awaitable[Answer]]) -> Answer:
    """The answer to a question that needs jobs."""

    async def answer() -> Answer:
        with Scheduler(Store.default(), sources=settings.job_files()) as scheduler:
            return await question(scheduler.run)

    return loop.run(answer())


def _data(settings: Settings) -> Data:
    source = _source(settings)
    return Data(source.data, source, settings)


def _source(settings: Settings) -> Source:
    arguments = reading_arguments(settings)
    try:
        source: Source = Store.default().get(key_of(read_source, arguments).name)
    except Absent:
        source = read_source(*arguments)
    return source
