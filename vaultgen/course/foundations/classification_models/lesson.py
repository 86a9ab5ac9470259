from dataclasses import replace
from string import ascii_uppercase
from typing import NamedTuple

from vaultgen.arrays import Ints
from vaultgen.course.examples.k_means import STARTS, k_means
from vaultgen.course.examples.wines import wines
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.fitting.spec import EstimatorSpec
from vaultgen.evaluation.inspection.plane import Plane, regions
from vaultgen.evaluation.models import Model
from vaultgen.evaluation.results import Failure
from vaultgen.evaluation.training import attempt
from vaultgen.jobs.waiting import in_order
from vaultgen.notes.context import Context
from vaultgen.notes.example_data import two_features
from vaultgen.notes.note import Draft, plot
from vaultgen.notes.public_plots import public_regions
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, worked
from vaultgen.plots.boundaries import boundaries

from .compute import outputs
from .figures import labels_and_clusters, new_wine, probability_map
from .formulas import most_probable


class Mapped(NamedTuple):
    title: str
    spec: EstimatorSpec
    regions: Ints


async def teach(context: Context) -> Draft:
    cellar, example = await wines(context), await two_features(context)
    clustering, answering = context.run(k_means, cellar.plane), context.run(outputs, cellar.plane)
    mapping = (
        attempt(model, _mapped(context.evaluation, example.plane, model))
        for model in context.evaluation.models
    )
    attempts, clusters, answers = await in_order(*mapping), await clustering, await answering
    maps = [each for each in attempts if not isinstance(each, Failure)]
    drawn = [(each.title, each.regions) for each in maps]
    values = {
        "cellar": cellar,
        "example": example,
        "clusters": clusters,
        "letters": list(ascii_uppercase[: len(clusters.table)]),
        "starts": STARTS,
        "agreement": worked(n(clusters.matched) / len(clusters.assigned), 2),
        "answers": answers,
        "doubt": 1 - answers.probabilities.max(),
        "answer": int(most_probable(answers.probabilities)),
        "drawn": len(drawn),
        "undrawn": [each.model for each in attempts if isinstance(each, Failure)],
    }
    specs = [(each.title, each.spec) for each in maps]
    figures = {
        "meet-the-wines": plot(new_wine, cellar.plane, answers.query).of(cellar.about),
        "labels-and-clusters": plot(labels_and_clusters, cellar.plane, clusters).of(cellar.about),
        "class-probabilities": plot(probability_map, cellar.plane, *answers).of(cellar.about),
        "all-boundaries": plot(boundaries, example.plane, drawn)
        .of(example.about)
        .if_private(public_regions, context.run, example.plane, specs),
    }
    return Draft(values, figures)


async def _mapped(evaluation: Evaluation, plane: Plane, model: Model) -> Mapped:
    spec = replace((await evaluation.tuned(model)).spec, scale="standard", max_rows=None)
    return Mapped(model.title, spec, await evaluation.run(regions, plane, spec))


LESSON = Lesson("Classification Models", "Foundations", teach, card=(0, 0))
