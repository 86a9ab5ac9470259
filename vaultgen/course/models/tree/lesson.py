"""The decision tree: its questions, how it chooses them, and how it is pruned."""

import asyncio

import numpy as np

from vaultgen.arrays import Ints
from vaultgen.course.examples import moons, seeds
from vaultgen.course.examples.figures.moons import moon_maps
from vaultgen.course.examples.wines import wines
from vaultgen.evaluation.results import ModelResult
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, plot, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import Term, n, total, worked

from . import compute
from .exercises import entropy_term
from .figures import errors_by_size, tree_and_regions
from .formulas import entropy, gini

BOTTLE = np.array([2.5, 5.0])  # Flavanoids and colour intensity.


async def teach(context: Context, result: ModelResult | None = None) -> Draft:
    cellar, plane = await asyncio.gather(wines(context), context.run(moons.moons))
    (root, regions), trees = await asyncio.gather(
        context.run(compute.two_questions, cellar.plane), context.run(compute.pruned_trees, plane)
    )
    chosen, leaf = min(trees, key=lambda tree: tree.fresh), root
    while leaf.children:
        leaf = leaf.children[int(BOTTLE[leaf.feature] > leaf.cut)]
    drawn = trees[0], chosen, trees[-1]
    values = {
        "cellar": cellar.plane,
        "bottle": BOTTLE,
        "root": root,
        "leaf": leaf,
        "share": worked(n(leaf.counts.max()) / leaf.counts.sum(), 3),
        "moons": moons,
        "drawn": drawn,
        **_by_hand(),
    }
    maps = [(f"{tree.leaves} leaves", tree.regions) for tree in drawn]
    figures = {
        "questions": plot(tree_and_regions, cellar.plane, root, regions, BOTTLE).of(cellar.about),
        "sizes": plot(moon_maps, plane, maps).of(moons.Synthetic()),
        "pruning": public_plot(errors_by_size, trees, chosen),
    }
    return Draft(values, figures, figure_prefix="model-tree-")


def _by_hand() -> dict[str, object]:
    questions = compute.questions()
    first = compute.best(questions)
    cool, warm = first.sides
    weights = [n(side.sum()) / len(seeds.WARMTH) for side in first.sides]
    before, after = entropy(cool + warm), round(entropy(warm), 3)
    return {
        "seeds": seeds,
        "questions": questions,
        "first_question": first,
        "second_question": compute.best(compute.questions(first.cut)),
        "gini_before": worked(_gini(cool + warm), 3),
        "gini_warm": worked(_gini(warm), 3),
        "gini_after": worked(weights[0] * gini(cool) + weights[1] * gini(warm), 2),
        "entropy_warm": worked(entropy_term(warm), 3),
        "gain": worked(n(before) - weights[0] * entropy(cool) - weights[1] * after, 3),
    }


def _gini(counts: Ints) -> Term:
    return n(1) - total((n(rows) / counts.sum()) ** 2 for rows in counts)


LESSON = Lesson(
    "Decision Tree",
    "Models",
    teach,
    estimator="DecisionTreeClassifier",
    stands_alone=True,
    precedes=("RandomForestClassifier", "HistGradientBoostingClassifier"),
    card=(1, 2),
    edges_out={"Random Forest": "many vote in"},
)
