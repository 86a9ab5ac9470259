"""Linear discriminant analysis: Fisher's axis, the reducer beside PCA, and the classifier."""

import asyncio

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.course.examples.figures.fisher import projections
from vaultgen.course.examples.fisher import PAIR, Projection, Views, compare_axes
from vaultgen.course.examples.wines import fixed_source, wines
from vaultgen.evaluation.formulas import softmax
from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.evaluation.results import ModelResult
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, total, worked
from vaultgen.plots.theme import class_colour

from .compute import DIGITS, discriminants, reduce_digits, shared_and_own_clouds
from .figures import beside_pca, beside_qda, ratio_by_angle

WINE = np.array([2.0, 5.0])  # Flavanoids and colour intensity.


async def teach(context: Context, result: ModelResult | None) -> Draft:
    example, digits = await asyncio.gather(wines(context), fixed_source(context, "digits"))
    plane = example.plane
    views, reductions, fit, clouds = await asyncio.gather(
        context.run(compare_axes, plane),
        context.run(reduce_digits, digits.data),
        context.run(discriminants, plane),
        context.run(shared_and_own_clouds, plane),
    )
    figures = {
        "projections": plot(projections, plane, views).of(example.about),
        "angles": plot(ratio_by_angle, views, interactive=_to_turn(plane, views)).of(example.about),
        "clouds": plot(beside_qda, plane, clouds).of(example.about),
        "pca": plot(beside_pca, reductions).of(digits.about),
    }
    values = {
        "wines": len(plane.data.train),
        "views": views,
        "ratios": [_ratio(axis) for axis in (views.best, views.widest)],
        "by_variance": _by_variance(views),
        "digits": digits,
        "three": DIGITS,
        "images": int(digits.data.counts[list(DIGITS)].sum()),
        "reductions": reductions,
        "most_axes": result
        and min(context.data.trained_classes - 1, len(result.fit.learned.inputs)),
        **_one_answer(plane.classes, fit[0].round(2), fit[1].round(2)),
    }
    return Draft(values, figures)


def _to_turn(plane: Plane, views: Views) -> dict[str, object]:
    """Lets a reader of the site turn the axis."""
    return {
        "kind": "fisher",
        "features": plane.names,
        "classes": [plane.classes[label] for label in PAIR],
        "class_ids": PAIR,
        "colours": [class_colour(label) for label in PAIR],
        "groups": [points.tolist() for points in views.points],
        "axes": {
            "Fisher's axis": views.best.angle,
            "From centre to centre": views.joining.angle,
            "PCA's axis": views.widest.angle,
        },
    }


def _ratio(axis: Projection) -> str:
    means, scatters = np.round(axis.means, 2), np.round(axis.scatters, 1)
    return worked((n(means[0]) - means[1]) ** 2 / (n(scatters[0]) + scatters[1]), 2)


def _by_variance(views: Views) -> str:
    """The ratio on Fisher's axis, with each scatter divided by the size of its class."""
    means, scatters = np.round(views.best.means, 2), np.round(views.best.scatters, 1)
    spread = total(n(s) / len(points) for s, points in zip(scatters, views.points, strict=True))
    return worked((n(means[0]) - means[1]) ** 2 / spread, 1)


def _one_answer(names: tuple[str, ...], weights: Floats, constants: Floats) -> dict[str, object]:
    scores = weights @ WINE + constants
    winner = int(scores.argmax())
    first, second = weights[winner]
    return {
        "wine": WINE,
        "discriminants": list(zip(names, weights, constants, scores, softmax(scores), strict=True)),
        "winner": names[winner],
        "score": worked(n(first) * WINE[0] + n(second) * WINE[1] + constants[winner], 2),
    }


LESSON = Lesson(
    "Linear Discriminant Analysis",
    "Models",
    teach,
    estimator="LinearDiscriminantAnalysis",
    card=(3, 0),
    edges_in={"Gaussian Naive Bayes": "one shared covariance"},
)
