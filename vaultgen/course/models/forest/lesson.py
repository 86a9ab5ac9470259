"""The random forest: the vote of many trees, and their importances."""

import asyncio

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.course.examples import moons, seeds
from vaultgen.course.examples.experiments import experiment_on, gap_between, points, small_sample
from vaultgen.course.examples.figures.moons import moon_maps
from vaultgen.evaluation.fitting.learned import Learned
from vaultgen.evaluation.results import ModelResult
from vaultgen.jobs.waiting import in_order
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, plot, public_plot
from vaultgen.notes.public_plots import NO_RESULT
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import total, worked
from vaultgen.plots.weights import importance_image, largest_weights

from . import compute
from .figures import vote_by_size

TREE = "sklearn.tree.DecisionTreeClassifier"
FOREST = "sklearn.ensemble.RandomForestClassifier"


async def teach(context: Context, result: ModelResult | None) -> Draft:
    plane = await context.run(moons.moons)
    experiment = experiment_on(context, small_sample(context))
    rivals = experiment.spec(FOREST, n_estimators=compute.TREES), experiment.spec(TREE)
    voters, crowd, (forest, tree) = await asyncio.gather(
        context.run(compute.small_forest),
        context.run(compute.large_forest, plane),
        in_order(*map(experiment.cross_validate, rivals)),
    )
    titles = "One tree", "Another", "A third", f"The vote of {compute.TREES}"
    maps = list(zip(titles, crowd.maps, strict=True))
    figures = {
        "trees": plot(moon_maps, plane, maps).of(moons.Synthetic()),
        "crowd": public_plot(vote_by_size, crowd.members, crowd.by_size),
        "importances": NO_RESULT,
    }
    gain = await gap_between(experiment, forest, tree)
    values = {
        "plan": compute,
        "sample": experiment.data,
        "seeds": seeds,
        "moons": moons,
        "voters": voters,
        "probability": worked(total(each.sprouts for each in voters) / len(voters), 1),
        "crowd": crowd,
        "points": points(gain),
    }
    if result:
        (inputs, importances), shape = _by_column(result.fit.learned), context.data.image_shape
        figures["importances"] = (
            public_plot(importance_image, importances.reshape(shape))
            if shape
            else public_plot(largest_weights, inputs, importances, "Share of the impurity removed")
        )
        values["top_input"], values["top_share"] = inputs[importances.argmax()], importances.max()
        values["half"] = int(np.searchsorted(np.sort(importances)[::-1].cumsum(), 0.5)) + 1
    return Draft(values, figures, verdicts={"forest": gain.verdict})


def _by_column(learned: Learned) -> tuple[list[str], Floats]:
    """A category's 0/1 columns, and the mark of a gap, count towards the column they came from.

    A text's words count one by one, and all its rare words as one.
    """
    assert learned.importances is not None, "a forest measures its inputs"
    shares: dict[str, float] = {}
    for source, share in zip(learned.sources, learned.importances.tolist(), strict=True):
        column = source.name if source.kind in ("word", "words") else source.column or source.name
        shares[column] = shares.get(column, 0.0) + share
    return list(shares), np.array(list(shares.values()))


LESSON = Lesson(
    "Random Forest",
    "Models",
    teach,
    estimator="RandomForestClassifier",
    card=(2, 2),
)
