from vaultgen.course.examples.neighbours import NEIGHBOURS, voters
from vaultgen.course.examples.wines import fixed_source, wines
from vaultgen.data.preprocessing import Scale
from vaultgen.evaluation.inspection.plane import regions
from vaultgen.jobs.waiting import in_order
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, plot, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, sqrt, worked
from vaultgen.plots.boundaries import boundaries

from . import compute
from .figures import grain, true_to_scale

_SCALES: dict[str, Scale] = {"Without scaling": "none", "Standardised": "standard"}
BOTTLE = (900, 0.5)  # For the pencil: its proline and flavanoids.


async def teach(context: Context) -> Draft:
    scanning, example = (
        context.run(compute.on_scans),
        await wines(context, ("proline", "flavanoids")),
    )
    plane, tasting = (
        example.plane,
        context.run(compute.on_wines, (await fixed_source(context, "wine")).data),
    )
    specs = (voters(plane.data, scale) for scale in _SCALES.values())
    maps = await in_order(*(context.run(regions, plane, spec) for spec in specs))
    on_wines, scans = await tasting, await scanning

    means, spreads = (
        (round(proline, -1), round(flavanoids, 1))
        for proline, flavanoids in (plane.data.train.X.mean(axis=0), plane.spread)
    )
    parts = zip(BOTTLE, means, spreads, strict=True)
    values = {
        "example": example,
        "setup": compute,
        "bottle": BOTTLE,
        "means": means,
        "spreads": spreads,
        "lopsided": worked(sqrt(n(spreads[0]) ** 2 + n(spreads[1]) ** 2), 3),
        "scores": [worked((n(x) - mean) / spread, 1) for x, mean, spread in parts],
        "k": NEIGHBOURS,
        "on_wines": on_wines,
        "on_scans": scans.trial,
    }
    titled = list(zip(_SCALES, maps, strict=True))
    figures = {
        "true-to-scale": plot(true_to_scale, plane).of(example.about),
        "boundaries-by-scaling": plot(boundaries, plane, titled).of(example.about),
        "magnified-grain": public_plot(grain, scans),
    }
    return Draft(values, figures)


LESSON = Lesson(
    "Feature Scaling", "Foundations", teach, card=(0, 2), edges_in={"Distance Metrics": "need"}
)
