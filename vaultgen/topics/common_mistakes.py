"""Common Mistakes. Its experiments use fixed models, so it stands whichever are declared."""

import math

import numpy as np

from vaultgen.data.dataset import Dataset
from vaultgen.figures.common_mistakes import upright_and_tilted
from vaultgen.study.material import own_or_digits
from vaultgen.study.results import Lesson
from vaultgen.study.study import SAMPLE_ROWS, Study
from vaultgen.training import counterexamples
from vaultgen.training.clustering import k_means
from vaultgen.training.knn import KNN, Ties, break_ties
from vaultgen.training.lda import Fisher, fisher_axes
from vaultgen.training.logistic import FAR, line_and_sigmoid
from vaultgen.writing.note import Note, plot
from vaultgen.writing.worked import n, worked

_ROWS = 400  # Few enough that neighbours often disagree.


async def notes(study: Study) -> list[Note]:
    lesson = await study.lesson()
    plane = lesson.plane
    voting = study.data.sample(_ROWS, SAMPLE_ROWS)
    # With three classes, both strategies build three classifiers.
    many = await own_or_digits(study, np.count_nonzero(voting.counts) > 3)
    few_rows = many.data.sample(_ROWS, SAMPLE_ROWS)
    fisher, clusters = study.run(fisher_axes, plane), study.run(k_means, plane)
    correlations = study.run(counterexamples.correlations, plane)
    influence = study.run(counterexamples.say_of_features, plane)
    links = study.run(counterexamples.chain_inputs, plane)
    wrapped = study.run(counterexamples.wrapped, few_rows)
    line = study.run(line_and_sigmoid, plane, _positive(study, lesson))
    values = {
        "lesson": lesson,
        "voting": voting,
        "ties": await _ties(study, voting),
        "fisher": _both_ways(await fisher),
        "links": await links,
        "correlations": await correlations,
        "influence": await influence,
        "clusters": await clusters,
        "namings": math.factorial(len(plane.class_ids)),
        "many": many,
        "few_rows": few_rows,
        "wrapped": await wrapped,
        "duels": worked(n(classes := (await wrapped).classes) * (n(classes) - 1) / 2),
        "line": await line,
        "far": FAR,
    }
    modelled = (await correlations).modelled
    figures = {"independent-given-the-class": plot(upright_and_tilted, plane, modelled)}
    return [Note("Reference", "Common Mistakes", "common_mistakes", values, figures)]


def _positive(study: Study, lesson: Lesson) -> int:
    ids = lesson.plane.class_ids
    return ids.index(study.positive) if not lesson.borrowed and study.positive in ids else 0


async def _ties(study: Study, data: Dataset) -> Ties:
    recipe = study.recipe(KNN, n_neighbors=2)
    fit = await study.final_fit(recipe, data)
    return await study.run(break_ties, data, recipe, fit.predictions)


def _both_ways(fisher: Fisher | None) -> dict[str, object] | None:
    """The ratio with the sum of the scatters, and with their difference. Tighter class first."""
    if fisher is None:
        return None
    axis = fisher.best
    scatters, means, classes = zip(
        *sorted(zip(axis.scatters, axis.means, fisher.classes, strict=True)), strict=True
    )
    # A small difference would otherwise be printed with operands of eight digits.
    first, second, tight, loose = (n(float(f"{each:.4g}")) for each in (*means, *scatters))
    return {
        "classes": classes,
        "means": means,
        "scatters": scatters,
        "right": worked((n(means[0]) - means[1]) ** 2 / (n(scatters[0]) + scatters[1])),
        "wrong": tight.value < loose.value and worked((first - second) ** 2 / (tight - loose)),
    }
