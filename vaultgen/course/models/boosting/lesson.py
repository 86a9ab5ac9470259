"""Gradient boosting: trees that mend each other's mistakes, and the learning rate."""

from vaultgen.course.examples import moons, seeds
from vaultgen.evaluation.results import ModelResult
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, total, worked

from . import compute
from .figures import loss_by_trees, stage_by_stage


async def teach(context: Context, result: ModelResult | None = None) -> Draft:
    stages, race = compute.stages(), await context.run(compute.race)
    start, once, _ = stages
    warm = start.residuals[start.cut < seeds.WARMTH]
    values = {
        "seeds": seeds,
        "moons": moons,
        "plan": compute,
        "stages": stages,
        "race": race,
        "leaf": worked(total(warm) / len(warm), 2),
        "sum": worked(n(start.forecast[2]) + start.tree[2] + once.tree[2], 2),
    }
    figures = {
        "stages": public_plot(stage_by_stage, stages),
        "learning-rate": public_plot(loss_by_trees, race),
    }
    # Without a model the figures keep the names that the usual one gives them.
    return Draft(values, figures, figure_prefix="model-boosting-")


LESSON = Lesson(
    "Gradient Boosting",
    "Models",
    teach,
    estimator="HistGradientBoostingClassifier",
    stands_alone=True,
    card=(2, 3),
    edges_in={"Random Forest": "trees in turn"},
)
