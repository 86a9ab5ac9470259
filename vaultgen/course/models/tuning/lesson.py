"""Choosing a model's settings, and scoring the choice honestly."""

import asyncio
import operator

import numpy as np

from vaultgen.course.examples import moons
from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, public_plot
from vaultgen.notes.topic import Lesson
from vaultgen.notes.worked import n, worked

from . import compute
from .compute import FOLDS, KINDS, KS, WEIGHTS
from .figures import flattered, one_outer_round


async def teach(context: Context) -> Draft:
    grid, found = await asyncio.gather(
        context.run(compute.grid_search), context.run(compute.empty_searches)
    )
    votes = {k: compute.left_out(k) for k in (1, 3)}
    right = {k: sum(map(operator.eq, each, KINDS)) for k, each in votes.items()}
    row, column = np.unravel_index(grid.argmax(), grid.shape)
    values = {
        "plan": compute,
        "moons": moons,
        "votes": votes,
        "accuracy": {k: worked(n(each) / len(KINDS), 2) for k, each in right.items()},
        "grid": dict(zip(WEIGHTS, grid, strict=True)),
        "best": {"k": KS[column], "weights": WEIGHTS[row], "score": grid.max()},
        "fits": worked(n(len(KS)) * len(WEIGHTS) * FOLDS),
        "found": found,
    }
    figures = {
        "flattered-winner": public_plot(flattered, found),
        "nested-folds": public_plot(one_outer_round),
    }
    return Draft(values, figures)


LESSON = Lesson(
    "Hyperparameter Tuning",
    "Models",
    teach,
    card=(1, 3),
    edges_in={"Gradient Boosting": "needs"},
)
