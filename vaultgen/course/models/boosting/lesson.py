"""Gradient boosting: trees that mend each other's mistakes, and the learning rate."""

from vaultgen.course.examples import moons, seeds
from vaultgen.evaluation.core import Study
from vaultgen.evaluation.results import ModelResult
from vaultgen.notes.note import Draft, summary
from vaultgen.notes.topic import Cost, Lesson
from vaultgen.notes.worked import n, total, worked

from . import compute
from .figures import loss_by_trees, stage_by_stage


async def teach(study: Study, result: ModelResult | None = None) -> Draft:
    stages, race = compute.stages(), await study.run(compute.race)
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
        "stages": summary(stage_by_stage, stages),
        "learning-rate": summary(loss_by_trees, race),
    }
    # Without a model the figures keep the names that the usual one gives them.
    return Draft(values, figures, figure_prefix="model-boosting-")


LESSON = Lesson(
    "Gradient Boosting",
    "Models",
    teach,
    estimator="HistGradientBoostingClassifier",
    stands_alone=True,
    cost=Cost(1, per_class=True),
    card=(2, 2),
    edges_in={"Random Forest": "trees in turn"},
)
