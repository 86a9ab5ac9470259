import asyncio

import numpy as np

from vaultgen.course.examples.class_splits import rest_splits
from vaultgen.course.examples.multiclass import compare_strategies, split_petals
from vaultgen.notes.context import Context
from vaultgen.notes.formats import rate
from vaultgen.notes.note import Draft, plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import largest, worked

from .figures import detector_scores


async def teach(context: Context) -> Draft:
    comparison, (petals, mistakes, lines) = await asyncio.gather(
        compare_strategies(context), split_petals(context, rest_splits)
    )
    result, example = comparison.result, comparison.result.example
    best = np.argsort(-example.scores, kind="stable")[:3]
    values = {
        "comparison": comparison,
        "petals": petals,
        "mistakes": mistakes,
        "best": best.tolist(),
        "highest": worked(largest(*example.scores[best].round(2)), 2),
        "accuracies": result.claimed_right / np.maximum(result.claimed, 1),
    }
    bars = plot(detector_scores, example.scores, example.image, comparison.sample.max_pixel)
    figures = {
        "one-versus-rest-lines": lines,
        "one-versus-rest-scores": bars.of(comparison.example.about),
    }
    return Draft(values, figures, {"test accuracy": rate(result.ovr_test_accuracy)})


LESSON = Lesson(
    "One-versus-Rest",
    "Beyond Binary",
    teach,
    card=(0, 0),
    edges_in={"Multiclass Classification": "by detectors"},
)
