"""The SGD classifier: a linear score, the hinge loss, one update, and the weights."""

import asyncio
from collections.abc import Sequence

import numpy as np

from vaultgen.arrays import Floats
from vaultgen.course.examples.two_sides import sides_of
from vaultgen.course.examples.wines import fixed_source, wines
from vaultgen.data.split import COMPARISON_ROWS
from vaultgen.evaluation.inspection.public_names import public_names
from vaultgen.evaluation.results import ModelResult
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, plot, public_plot
from vaultgen.notes.public_plots import NO_RESULT
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import Term, largest, n, total, worked
from vaultgen.plots.theme import short
from vaultgen.plots.weights import MAX_IMAGES, largest_weights, weight_images

from .compute import PASSES, RATE, STENCIL_PENALTY, descend, fit_stencils
from .figures import descent
from .formulas import sgd_update

# The pencil example: a line, and a positive sample that it gets wrong.
_WEIGHTS, _INTERCEPT, _WINE = np.array([-0.4, 0.6]), -0.5, np.array([-1.0, -0.5])


async def teach(context: Context, result: ModelResult | None) -> Draft:
    example, digits = await asyncio.gather(wines(context), fixed_source(context, "digits"))
    sides = sides_of(example.plane, "Barbera")
    source = context if context.data.images else digits
    images = source.data.sample(COMPARISON_ROWS)
    lines, stencils = await asyncio.gather(
        context.run(descend, sides),
        context.run(fit_stencils, images, seconds=images.train.X.size / 1e6),
    )
    pictured = _detectors([images.classes[at] for at in stencils.classes], stencils.weights)
    names = list(pictured)[:MAX_IMAGES]
    shape = len(names), *(images.image_shape or ())
    stack = np.reshape([pictured[each] for each in names], shape)
    means = stencils.means[: len(names)].reshape(shape)
    figures = {
        "descent": plot(descent, sides, lines).of(example.about),
        # Weights are sums of training images, and on easy data of very few.
        "weight-images": plot(weight_images, stack, means, names).of(source.about),
        "weights": NO_RESULT,
    }
    values = {
        "wines": len(sides.y),
        "lines": lines,
        "learning_rate": RATE,
        "passes": PASSES,
        "source": source.about,
        "images": len(images.train),
        "stencils": stencils,
        "pictured": len(names),
        "penalty": STENCIL_PENALTY,
        **_one_step(),
    }
    if result:
        data, learned = context.data, result.fit.learned
        assert learned.weights is not None, "an SGD classifier is linear"
        learnt = [name for name, rows in zip(data.classes, data.counts, strict=True) if rows]
        detectors = _detectors(learnt, learned.weights)
        shown = (
            context.evaluation.positive_name
            if context.evaluation.positive_name in detectors
            else next(iter(detectors))
        )
        inputs, weights = public_names(learned.inputs, data), detectors[shown]
        figures["weights"] = public_plot(
            largest_weights, inputs, weights, f"Weight for {short(shown)}"
        )
        values |= {"shown": shown, "strongest": inputs[np.abs(weights).argmax()]}
    return Draft(values, figures)


def _detectors(classes: Sequence[str], weights: Floats) -> dict[str, Floats]:
    """The weights that speak for each class. Two classes share one set, with opposite signs."""
    each = [-weights[0], weights[0]] if len(weights) == 1 else weights
    return dict(zip(classes, each, strict=False))


def _one_step() -> dict[str, object]:
    def score(weights: Floats, intercept: float) -> Term:
        return total([*(n(w) * x for w, x in zip(weights, _WINE, strict=True)), intercept])

    before = score(_WEIGHTS, _INTERCEPT)
    after = score(*sgd_update(_WINE, 1, _WEIGHTS, _INTERCEPT, RATE, 0))
    moved = zip([*_WEIGHTS, _INTERCEPT], [*_WINE, 1], strict=True)
    return {
        "x": _WINE,
        "weights": _WEIGHTS,
        "intercept": _INTERCEPT,
        "score": worked(before, 1),
        "loss": worked(largest(0, n(1) - n(1) * before.value), 1),
        "updates": [worked(n(weight) + n(RATE) * value, 2) for weight, value in moved],
        "new_score": worked(after, 3),
    }


LESSON = Lesson(
    "SGD Classifier",
    "Models",
    teach,
    estimator="SGDClassifier",
    card=(0, 1),
    edges_out={"Logistic Regression": "with log loss"},
)
