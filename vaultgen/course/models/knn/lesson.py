"""K nearest neighbours: one query, the choice of k, tied votes and the cost of an answer."""

import asyncio

from vaultgen.course.examples import moons
from vaultgen.course.examples.figures.knn_query import neighbours
from vaultgen.course.examples.figures.moons import moon_maps
from vaultgen.course.examples.interactive import points_data
from vaultgen.course.examples.knn_query import Query, one_query
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.inspection.plane import Plane, regions
from vaultgen.evaluation.results import ModelResult
from vaultgen.jobs.waiting import in_order
from vaultgen.notes.context import Context
from vaultgen.notes.example_data import two_features
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft, plot, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, sqrt, total, worked

from . import verdicts
from .compute import sweep_k
from .figures import error_by_k
from .tied_votes import KNN, break_ties

# The lesson keeps its own k, so a change to the model's settings recomputes only the ties.
K = 5
DRAWN = (1, 25, 151)


async def teach(context: Context, result: ModelResult | None) -> Draft:
    example, crescents = await asyncio.gather(two_features(context), context.run(moons.moons))
    plane = example.plane
    specs = [EstimatorSpec(KNN, {"n_neighbors": k}, "none") for k in DRAWN]
    query, shaded, sweep = await asyncio.gather(
        context.run(one_query, plane, K),
        in_order(*(context.run(regions, crescents, spec) for spec in specs)),
        context.run(sweep_k, crescents),
    )
    live = points_data("neighbours", plane, query.point, K)
    titled = [(f"k = {k}", each) for k, each in zip(DRAWN, shaded, strict=True)]
    figures = {
        "query": plot(neighbours, plane, query, interactive=live).of(example.about),
        "by-k": plot(moon_maps, crescents, titled).of(moons.Synthetic()),
        "validation": public_plot(error_by_k, sweep),
    }
    values = {"example": example, "moons": moons, "drawn": DRAWN, "sweep": sweep}
    values |= _one_vote(plane, query)
    said: dict[str, object] = {
        "as_good": verdicts.as_good_as_the_best(sweep),
        "outvoted": verdicts.outvoted(plane.data.train.y[query.rows[0]], query.votes),
    }
    if not result:
        return Draft(values, figures, verdicts=said)
    fit, spec = result.fit, result.model.spec
    ties = await context.run(break_ties, context.data, spec, fit.predictions)
    values |= {"ties": ties, "comparisons": worked(n(fit.rows) * len(fit.learned.inputs))}
    said["ties"] = verdicts.tied_votes(ties)
    results = {
        "tied votes": str(ties.rows),
        "test accuracy with ties to the closest class": rate(ties.closest.accuracy),
    }
    return Draft(values, figures, results, verdicts=said)


def _one_vote(plane: Plane, query: Query) -> dict[str, object]:
    train, names = plane.data.train, plane.data.classes
    points, spread = train.X[query.rows], train.X.std(axis=0)
    steps = zip(query.point, points[0], spread, strict=True)
    voters = [names[label] for label in train.y[query.rows]]
    order = (-query.votes).argsort(kind="stable")
    return {
        "k": K,
        "query": query.point,
        "spread": spread,
        "distance": worked(sqrt(total(((n(a) - b) / unit) ** 2 for a, b, unit in steps)), 3),
        "neighbours": list(zip(voters, points, query.distances, strict=True)),
        "votes": [(names[at], query.votes[at]) for at in order if query.votes[at]],
        "share": worked(n(query.votes.max()) / K, 1),
    }


LESSON = Lesson(
    "K Nearest Neighbors",
    "Models",
    teach,
    estimator="KNeighborsClassifier",
    card=(1, 0),
    edges_in={"Distance Metrics": "find neighbours for"},
)
