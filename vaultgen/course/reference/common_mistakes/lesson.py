"""Common Mistakes. Its examples are fixed, so it stands whatever the data and the models."""

import asyncio
import math

from vaultgen.course.examples.k_means import k_means
from vaultgen.notes.context import Context
from vaultgen.notes.example_data import borrowed_features
from vaultgen.notes.note import Draft, plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, worked

from . import compute
from .compute import DOSES, FAR_DOSE
from .figures import upright_and_tilted

_CLASSES = 10


async def teach(context: Context) -> Draft:
    example = await borrowed_features(context)
    plane = example.plane
    clusters, correlations, influence, inside = await asyncio.gather(
        context.run(k_means, plane),
        context.run(compute.correlations, plane),
        context.run(compute.say_of_features, plane),
        context.run(compute.classifiers_inside, _CLASSES),
    )
    tie, renamed, plain, dragged = await asyncio.gather(
        context.run(compute.tied_vote, "dog", "cat"),
        context.run(compute.tied_vote, "dog", "kitten"),
        context.run(compute.switches, DOSES),
        context.run(compute.switches, (*DOSES, FAR_DOSE)),
    )
    gap = (n(2) - 6) ** 2
    values = {
        "example": example,
        "with_sum": worked(gap / (n(2) + 8), 1),
        "with_difference": worked(gap / (n(2) - 8), 1),
        "tie": tie,
        "renamed": renamed,
        "correlations": correlations,
        "influence": influence,
        "clusters": clusters,
        "namings": math.factorial(len(plane.class_ids)),
        "classes": _CLASSES,
        "inside": inside,
        "duels": worked(n(_CLASSES) * (_CLASSES - 1) / 2),
        "doses": DOSES,
        "far": FAR_DOSE,
        "plain": plain,
        "dragged": dragged,
    }
    ellipses = plot(upright_and_tilted, plane, correlations.modelled).of(example.about)
    return Draft(values, {"independent-given-the-class": ellipses})


LESSON = Lesson("Common Mistakes", "Reference", teach)
