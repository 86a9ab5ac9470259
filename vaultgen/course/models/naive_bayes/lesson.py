"""Gaussian naive Bayes: its bell curves, one posterior, and how well its assumptions hold."""

import asyncio

import numpy as np

from vaultgen.course.examples.bells import Bells, fit_bells
from vaultgen.course.examples.experiments import experiment_on, gap_between, points, small_sample
from vaultgen.course.examples.figures.bells import bell_curves, bells_over
from vaultgen.course.examples.wines import fixed_source
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.fitting.fits import FitFailed
from vaultgen.evaluation.inspection.aggregates import pooled_counts, round_edges, summarise_plane
from vaultgen.evaluation.inspection.plane import Plane
from vaultgen.evaluation.results import ModelResult
from vaultgen.evaluation.uncertainty.intervals import Difference
from vaultgen.jobs.waiting import in_order
from vaultgen.notes.context import Context
from vaultgen.notes.example_data import two_features
from vaultgen.notes.note import Draft, Plot, plot, public_plot
from vaultgen.notes.public_plots import POOLED_BINS
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import PI, exp, n, share_of, sqrt, worked

from . import compute, verdicts
from .compute import NAIVE_BAYES, Confidence, measure_assumptions
from .figures import one_stroke

WIDE_SMOOTHING = 0.1
ODDS = 3  # That one witness gives, in the pencil example.


async def teach(context: Context, result: ModelResult | None) -> Draft:
    example, digits, tumours = await asyncio.gather(
        two_features(context),
        fixed_source(context, "digits"),
        fixed_source(context, "breast_cancer"),
    )
    plane, experiment = example.plane, experiment_on(context, small_sample(context))
    bells, found, stroke, heard = await asyncio.gather(
        context.run(fit_bells, plane),
        context.run(measure_assumptions, experiment.data),
        context.run(compute.stroke_of_a_one, digits.data),
        context.run(compute.hear_copies, tumours.data),
    )
    figures = {
        "bells": plot(bell_curves, plane, bells)
        .of(example.about)
        .if_private(_rowless_bell_curves, plane, bells),
        "correlations": plot(one_stroke, stroke).of(digits.about),
    }
    echo = n(ODDS) ** compute.COPIES[-1]
    categories = not all(feature.numeric for feature in context.data.features)
    widened = await _widen(experiment) if categories or (found and found.constant) else None
    values = {
        "sample": experiment.data,
        "example": example,
        "bells": bells,
        "found": found,
        "plan": compute,
        "stroke": stroke,
        "heard": heard,
        "tumours": len(tumours.data.train),
        "odds": ODDS,
        "one_witness": worked(n(ODDS) / (n(ODDS) + 1), 2),
        "five_witnesses": worked(echo / (echo + 1), 3),
        "wide_smoothing": WIDE_SMOOTHING,
        "points": widened and points(widened),
        "categories": categories,
        **_one_posterior(plane, bells),
    }
    said: dict[str, object] = {
        "evidence": verdicts.evidence(bells),
        "independence": found and verdicts.independence(found),
        "wider_bells": widened and widened.verdict,
    }
    if result:
        posteriors = result.cv.predictions.scores
        assert posteriors is not None, "naive Bayes gives probabilities"
        values["own"] = own = Confidence.of(result.cv.truth, posteriors)
        said["overconfident"] = verdicts.overconfident(own)
    return Draft(values, figures, verdicts=said)


async def _widen(experiment: Evaluation) -> Difference | None:
    """Wider bells against the default ones. None if a fold leaves nothing to fit them to."""
    specs = (
        experiment.spec(NAIVE_BAYES, var_smoothing=WIDE_SMOOTHING),
        experiment.spec(NAIVE_BAYES),
    )
    try:
        wide, usual = await in_order(*map(experiment.cross_validate, specs))
    except FitFailed:
        return None
    return await gap_between(experiment, wide, usual)


def _one_posterior(plane: Plane, bells: Bells) -> dict[str, object]:
    winner = int(bells.posteriors.argmax())
    mean, deviation = bells.means[winner, 0], bells.deviations[winner, 0]
    exponent = (n(bells.query[0]) - mean) ** 2 / (n(2) * n(deviation) ** 2)
    joint = bells.priors * bells.likelihoods.prod(axis=1)
    first, second = bells.likelihoods[winner]
    classes = plane.data.classes, bells.priors
    return {
        "winner": winner,
        "favoured": [plane.data.classes[at] for at in bells.likelihoods.argmax(axis=0)],
        "density": worked(n(1) / (n(deviation) * sqrt(n(2) * PI)) * exp(-exponent)),
        "fitted": list(zip(*classes, bells.means, bells.deviations, strict=True)),
        "weighed": list(zip(*classes, bells.likelihoods, joint, bells.posteriors, strict=True)),
        "product": worked(n(bells.priors[winner]) * first * second),
        "posterior": share_of(joint, winner),
    }


async def _rowless_bell_curves(plane: Plane, bells: Bells) -> Plot:
    train, histograms = plane.data.train, []
    for values in train.X.T:
        edges = round_edges(values, POOLED_BINS)
        counts = [pooled_counts(values[train.y == at], edges) for at in range(len(plane.classes))]
        histograms.append((edges, counts / (plane.data.counts[:, None] * np.diff(edges))))
    return public_plot(bells_over, summarise_plane(plane), histograms, bells)


LESSON = Lesson(
    "Gaussian Naive Bayes",
    "Models",
    teach,
    estimator="GaussianNB",
    card=(2, 0),
    edges_in={"Bayes Rule": "plus independence"},
)
