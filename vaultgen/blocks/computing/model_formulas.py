"""The formulas of the classic models, each with the course's drawing of it on a block's data."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

import numpy as np

from vaultgen.blocks.computing.figures import sigmoid
from vaultgen.blocks.computing.plane_sections import planes
from vaultgen.blocks.computing.subject import Picture, WorkedExample
from vaultgen.blocks.computing.trained import Trained
from vaultgen.course.examples.bells import Bells, fit_bells
from vaultgen.course.examples.figures.bells import bell_curves
from vaultgen.course.examples.figures.fisher import projections
from vaultgen.course.examples.figures.knn_query import neighbours
from vaultgen.course.examples.fisher import compare_axes
from vaultgen.course.examples.knn_query import one_query
from vaultgen.errors import InputError
from vaultgen.evaluation.inspection.one_feature import one_feature_fit
from vaultgen.evaluation.inspection.plane import MIN_CLASS_ROWS, PLANE_ROWS, Plane
from vaultgen.notes.formats import num, series, show, tex
from vaultgen.notes.note import plot
from vaultgen.notes.worked import PI, exp, n, share_of, sqrt, worked

_MOST_NEIGHBOURS = 25
_ALIKE = 4  # Features whose spreads differ more than this cannot share a scale in a picture.


async def _vote(trained: Trained) -> WorkedExample:
    plane = await _plane(trained)
    own = [model.spec.params.get("n_neighbors", 5) for model in trained.models]
    k = min(max(own), _MOST_NEIGHBOURS, len(plane.data.train) - 1)
    query = await trained.run(one_query, plane, k)
    winner = int(query.votes.argmax())
    share = worked(n(query.votes[winner]) / k, 2)
    caption = f"A new point and its k = {k} nearest, by Euclidean distance in standard deviations."
    return WorkedExample(
        "For the new point in the picture:",
        [rf"P({tex(plane.classes[winner])} \mid \mathbf{{x}}) = {share}"],
        Picture("vote", plot(neighbours, plane, query), "The vote of the neighbours", caption),
    )


async def _sigmoid(trained: Trained) -> WorkedExample:
    data, positive = trained.data, trained.evaluation.positive
    numeric = [at for at, feature in enumerate(data.features) if feature.numeric]
    if data.images or not numeric:
        return WorkedExample()
    single = data.select(numeric[:1]).against_rest(positive)
    single = single.keep(np.flatnonzero(~np.isnan(single.train.X[:, 0])))
    intercept, weight = await trained.run(one_feature_fit, single)
    shown, name = single.sample(PLANE_ROWS).train, single.features[0].name
    x = float(f"{shown.X[shown.y == 1, 0].mean():.3g}")
    figure = plot(sigmoid, shown.X[:, 0], shown.y, intercept, weight, name, trained.sides)
    caption = f"The probability of {show(trained.sides[1])}, fitted on {show(name)} alone."
    return WorkedExample(
        f"Fitted on {show(name)} alone, $b = {tex(intercept)}$ and $w = {tex(weight)}$. "
        f"At $x = {tex(x)}$:",
        [f"p = {worked(n(1) / (n(1) + exp(-(n(intercept) + n(weight) * x))), 3)}"],
        Picture("sigmoid", figure, "The sigmoid", caption),
    )


async def _density(trained: Trained) -> WorkedExample:
    plane, bells, best = await _bells(trained)
    x, mean, deviation = bells.query[0], bells.means[best, 0], bells.deviations[best, 0]
    height = n(1) / (n(deviation) * sqrt(n(2) * PI))
    density = height * exp(-((n(x) - mean) ** 2 / (n(2) * n(deviation) ** 2)))
    caption = "One bell for each class and feature, over the histogram that it was fitted to."
    return WorkedExample(
        f"For {show(plane.names[0])} = {num(x)}, in the class {show(plane.classes[best])}:",
        [f"p = {worked(density)}"],
        Picture("bells", plot(bell_curves, plane, bells), "Bell curves", caption),
    )


async def _posterior(trained: Trained) -> WorkedExample:
    plane, bells, best = await _bells(trained)
    point = series(
        show(name) + " = " + num(x) for name, x in zip(plane.names, bells.query, strict=True)
    )
    joint = bells.priors * bells.likelihoods.prod(axis=1)
    return WorkedExample(
        f"For {point}, with each class's product as one number:",
        [rf"P({tex(plane.classes[best])} \mid \mathbf{{x}}) = {share_of(joint, best)}"],
    )


async def _fisher(trained: Trained) -> WorkedExample:
    plane, pair = await _plane(trained), (0, 1)
    if plane.spread.max() > _ALIKE * plane.spread.min():
        plane = _standardised(plane)
    if np.linalg.matrix_rank(np.cov(plane.data.train.X[plane.data.train.y < 2].T)) < 2:
        return WorkedExample()
    views = await trained.run(compare_axes, plane, pair)
    (first, second), scatters = views.best.means, views.best.scatters
    caption = "The two classes on the axis with the largest ratio, and on the one of widest spread."
    figure = plot(projections, plane, views, pair, f"{trained.about.sample.capitalize()}s")
    return WorkedExample(
        f"For {series(plane.classes[:2])}, on the best axis through {series(plane.names)}:",
        [f"J = {worked((n(first) - second) ** 2 / (n(scatters[0]) + scatters[1]))}"],
        Picture("projections", figure, "Fisher's axis", caption),
    )


async def _plane(trained: Trained) -> Plane:
    _, plane = await planes(trained, "the formula")
    if plane.data.counts.min() < MIN_CLASS_ROWS:
        raise InputError("A class has too few rows to draw.")
    return plane


async def _bells(trained: Trained) -> tuple[Plane, Bells, int]:
    """With the class that is the likeliest for the bells' query."""
    plane = await _plane(trained)
    bells = await trained.run(fit_bells, plane)
    return plane, bells, int(bells.posteriors.argmax())


def _standardised(plane: Plane) -> Plane:
    data, X = plane.data, plane.data.train.X
    train = replace(data.train, X=(X - X.mean(axis=0)) / plane.spread)
    features = tuple(replace(each, name=f"{each.name}, standardised") for each in data.features)
    return replace(plane, data=replace(data, train=train, features=features))


OF_MODELS: dict[str, Callable[[Trained], Awaitable[WorkedExample]]] = {
    "Vote of the k nearest neighbours": _vote,
    "Logistic regression on one feature": _sigmoid,
    "Gaussian density": _density,
    "Naive Bayes posterior": _posterior,
    "Fisher's ratio": _fisher,
}
