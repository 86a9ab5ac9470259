"""What can be shown only of a model that the block trains itself."""

from vaultgen.blocks.computing.figures import importances, learning_curves
from vaultgen.blocks.computing.score_tables import fold_table
from vaultgen.blocks.computing.subject import Picture, Section
from vaultgen.blocks.computing.trained import Trained, succeeded
from vaultgen.evaluation.inspection.diagnosis import importance_of, learning_of
from vaultgen.jobs.waiting import both, in_order
from vaultgen.notes.formats import capital, rate, show
from vaultgen.notes.note import public_plot


async def folds(trained: Trained) -> Section:
    evaluation = trained.evaluation
    results, dummy = await both(trained.results(), evaluation.result(await evaluation.dummy()))
    return fold_table(results, succeeded(dummy))


async def learning(trained: Trained) -> Section:
    found = await in_order(*(learning_of(trained.evaluation, r) for r in await trained.results()))
    curves = [succeeded(each) for each in found]
    points = [curve.points for curve in curves]
    metric = curves[0].metric.title
    caption = f"The {metric} on seen and on unseen rows, as the training set grows."
    if len(points) == 1:
        first, last = points[0][0], points[0][-1]
        caption += (
            f" Held out, it is {rate(first.held)} with {trained.rows(first.rows)} and "
            f"{rate(last.held)} with {last.rows:,}."
        )
    titled = list(zip(trained.titles, points, strict=True))
    figure = public_plot(learning_curves, titled, str(capital(metric)))
    return [Picture("learning", figure, "Learning curve", caption)]


async def importance(trained: Trained) -> Section:
    work = (importance_of(trained.evaluation, result) for result in await trained.results())
    found = [succeeded(each) for each in await in_order(*work)]
    shape, top = trained.data.image_shape, found[0].columns[0]
    what = "a patch of the image" if shape else "a feature"
    caption = f"How far the {found[0].metric.title} falls, out of fold, when {what} is shuffled."
    if len(found) == 1 and not shape and top.matters:
        caption += f" It falls most for {show(top.name)}, by {rate(top.fall)}."
    if not shape and not all(column.matters for each in found for column in each.columns):
        caption += " A pale bar could be luck."
    figure = public_plot(importances, list(zip(trained.titles, found, strict=True)), shape)
    return [Picture("importance", figure, "Permutation importance", caption)]
