"""The support vector classifier: margins, support vectors, kernels, and the cost of rows."""

import asyncio

from vaultgen.course.examples.two_sides import sides_of
from vaultgen.course.examples.wines import wines
from vaultgen.evaluation.results import ModelResult
from vaultgen.notes.context import Context
from vaultgen.notes.formats import num
from vaultgen.notes.note import Draft, plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import exp, n, sqrt, worked

from .compute import GAMMAS, PRICES, bends, streets
from .figures import kernels, margins


async def teach(context: Context, result: ModelResult | None) -> Draft:
    usual, curved = await asyncio.gather(wines(context), wines(context, ("flavanoids", "hue")))
    pair = sides_of(usual.plane, "Barbera", "Grignolino")
    middle, folds = sides_of(curved.plane, "Grignolino"), curved.plane.data.folds
    straight, bent = await asyncio.gather(
        context.run(streets, pair), context.run(bends, middle, folds)
    )
    weights = (street.weights.round(2) for street in straight)
    values = {
        "pair": pair,
        "middle": middle,
        "folds": len(folds),
        "streets": straight,
        "bends": bent,
        "price": PRICES[-1],
        "widths": [worked(n(2) / sqrt(n(a) ** 2 + n(b) ** 2), 2) for a, b in weights],
        "likeness": [worked(exp(-(n(GAMMAS[0]) * n(far) ** 2)), 2) for far in (0.5, 3)],
    }
    figures = {
        "margins": plot(margins, pair, straight).of(usual.about),
        "kernels": plot(kernels, middle, bent).of(curved.about),
    }
    if not result:
        return Draft(values, figures)
    rows, support = result.fit.rows, result.fit.learned.support_vectors or 0
    values |= {"pairs": worked(n(rows) * (rows - 1) / 2), "kept": support / rows}
    return Draft(values, figures, {"support vectors": num(support)})


LESSON = Lesson(
    "Support Vector Classifier",
    "Models",
    teach,
    estimator="SVC",
    card=(0, 0),
    edges_in={"Feature Scaling": "shapes the kernel of"},
    edges_out={"SGD Classifier": "shares its hinge loss"},
)
