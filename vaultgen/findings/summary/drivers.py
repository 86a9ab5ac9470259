"""The features that clearly matter to a model, each with the direction of its effect."""

from typing import NamedTuple

from vaultgen.data.dataset import Dataset, Feature
from vaultgen.evaluation.inspection.importance import FeatureImportance, Importance
from vaultgen.evaluation.results import Failure, ModelResult
from vaultgen.evaluation.training import attempt, fit_seconds
from vaultgen.notes.context import Context
from vaultgen.notes.note import Plot, public_plot

from .effects import Effect, Shape, effects
from .figures import Panel, partial_dependence

MOST_DRIVERS = 6
_ROWS = 3000


class ClassEffect(NamedTuple):
    """How a feature moves one class's score."""

    towards: str
    shape: Shape
    highest: str | float  # The feature's value where that score is highest.
    lowest: str | float


class Driver(NamedTuple):
    """A feature that clearly matters."""

    reliance: FeatureImportance
    feature: Feature
    pushes: list[ClassEffect]  # Empty if its values are private, or too few rows share any.


async def drivers_of(
    context: Context, result: ModelResult, importance: Importance, yes_or_no: bool
) -> tuple[list[Driver], Plot | None]:
    """The most important features, and a plot of their partial dependence."""
    evaluation, classes = context.evaluation, context.class_names
    clear, data = importance.clear[:MOST_DRIVERS], evaluation.data
    if data.images or not clear:
        return [], None
    sample, spec = data.sample(_ROWS), result.model.spec
    seconds = fit_seconds(spec, sample, len(sample.train))
    work = evaluation.run(effects, sample, spec, [each.column for each in clear], seconds=seconds)
    found = await attempt(result.model, work)
    by_column = {} if isinstance(found, Failure) else {each.column: each for each in found}
    drivers, panels = [], []
    for reliance in clear:
        feature, effect = data.features[reliance.column], by_column.get(reliance.column)
        if effect is None:
            drivers.append(Driver(reliance, feature, []))
            continue
        moved = [evaluation.positive] if yes_or_no else effect.most_moved
        drivers.append(
            Driver(reliance, feature, [_push(data, effect, at, classes[at]) for at in moved])
        )
        names = [] if feature.numeric else [feature.shown(int(value)) for value in effect.values]
        lines = {at: effect.scores[:, at] for at in moved}
        panels.append(Panel(feature.name, effect.values, names, lines))
    given = result.cv.predictions
    scale = "probability" if given.probabilities else "answer" if given.scores is None else "score"
    return drivers, public_plot(partial_dependence, panels, classes, scale) if panels else None


def value_name(data: Dataset, column: int, value: float) -> str | float:
    """A column's value as a note prints it."""
    feature = data.features[column]
    if feature.numeric:
        return int(value) if value.is_integer() else value
    return feature.shown(int(value))


def _push(data: Dataset, effect: Effect, of: int, name: str) -> ClassEffect:
    ends = effect.highest(of), effect.lowest(of)
    highest, lowest = (value_name(data, effect.column, value) for value in ends)
    return ClassEffect(name, effect.shape(of), highest, lowest)
