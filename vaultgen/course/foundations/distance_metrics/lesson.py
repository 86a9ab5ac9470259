import math

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.course.examples import distances
from vaultgen.course.examples.figures.distances import neighbour_balls, paths
from vaultgen.course.examples.interactive import points_data
from vaultgen.course.examples.neighbours import NEIGHBOURS, voters
from vaultgen.course.examples.wines import wines
from vaultgen.evaluation.inspection.plane import regions
from vaultgen.jobs.waiting import in_order
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, plot, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import largest, n, root, sqrt, worked

from . import compute
from . import figures as draw


async def teach(context: Context) -> Draft:
    reading, example = context.run(compute.instruments), await wines(context)
    plane = example.plane
    pairing, contesting = (
        context.run(distances.pair, plane),
        context.run(distances.contested, plane),
    )
    specs = (voters(plane.data, "standard", p=p) for p in distances.NAMED)
    maps = await in_order(*(context.run(regions, plane, spec) for spec in specs))
    ends, around, instruments = await pairing, await contesting, await reading

    spread = plane.spread.round(2)
    steps = [abs(n(a) - b) / s for a, b, s in zip(*ends, spread, strict=True)]
    gaps, sums = np.round([step.value for step in steps], 1), [worked(step, 1) for step in steps]
    values = {
        "example": example,
        "setup": compute,
        "features": list(zip(plane.names, *ends, spread, sums, strict=True)),
        "distances": _distances(gaps),
        "around": around,
        "k": NEIGHBOURS,
        "disagree": float((np.ptp(maps, axis=0) > 0).mean()),
        "scores": {name: each.accuracies for name, each in instruments.items()},
    }
    sliding = points_data("minkowski", plane, around.query, NEIGHBOURS) | {"p": 2}
    balls = plot(neighbour_balls, plane, around, interactive=sliding)
    figures = {
        "distance-paths": plot(paths, plane, ends, gaps).of(example.about),
        "unit-balls": public_plot(draw.unit_balls, (1, 1.5, 2, 3, math.inf)),
        "minkowski-neighbours": balls.of(example.about),
        "boundaries-by-p": plot(draw.boundaries_by_order, plane, maps).of(example.about),
        "scores-by-p": public_plot(draw.scores_by_order, instruments),
    }
    return Draft(values, figures)


def _distances(gaps: Floats) -> dict[str, str]:
    across, up = map(n, gaps)
    return {
        "euclidean": worked(sqrt(across**2 + up**2), 2),
        "manhattan": worked(across + up, 2),
        "cubic": worked(root(across**3 + up**3, 3), 2),
        "chebyshev": worked(largest(across, up), 2),
    }


LESSON = Lesson(
    "Distance Metrics",
    "Foundations",
    teach,
    card=(1, 2),
    edges_in={"Dataset Terminology": "rows as points"},
)
