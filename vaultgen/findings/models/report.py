"""What every model's lesson reports of its fit: a score, a boundary and a confusion matrix."""

import asyncio
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vaultgen.evaluation.inspection.plane import regions
from vaultgen.evaluation.metrics.scores import Scores
from vaultgen.evaluation.results import Failure, ModelResult
from vaultgen.evaluation.training import attempt
from vaultgen.notes.context import Context
from vaultgen.notes.example_data import two_features
from vaultgen.notes.note import Draft, plot, public_plot
from vaultgen.notes.public_plots import public_regions
from vaultgen.plots.boundaries import boundaries
from vaultgen.plots.confusion import confusion

from . import verdicts

CONFUSIONS = 5
MANY_CLASSES = 15


class ConfusedPair(NamedTuple):
    """How often one class was taken for another."""

    truth: str
    called: str
    rows: int


async def report_on(context: Context, result: ModelResult) -> Draft:
    model, data, test = result.model, context.data, result.test
    example = await two_features(context)
    plane, uncapped = example.plane, replace(model.spec, max_rows=None)
    # The model's own scaling was chosen for the vault's data, not for borrowed ones.
    needs_counts = model.kind == "MultinomialNB" or (data.texts and uncapped.scale == "unit")
    standardised = example.borrowed and not needs_counts
    drawn = replace(uncapped, scale="standard") if standardised else uncapped
    shaded, ranking = await asyncio.gather(
        attempt(model, context.run(regions, plane, drawn)), context.evaluation.ranking()
    )
    figures = {"confusion": public_plot(confusion, test.confusion, data.classes)}
    mistakes = _mistakes(test, data.classes)
    report: dict[str, object] = {
        "example": example,
        "regions": shaded,
        "standardised": standardised,
        "mistakes": mistakes,
        "crowded": len(data.classes) > MANY_CLASSES,
    }
    said: dict[str, object] = {
        "standing": verdicts.standing(ranking, result),
        "mistakes": verdicts.mistakes(test, [each.rows for each in mistakes]),
    }
    if not isinstance(shaded, Failure):
        figures["boundary"] = (
            plot(boundaries, plane, [("", shaded)])
            .of(example.about)
            .if_private(public_regions, context.run, plane, [("", drawn)])
        )
        report["unclaimed"] = [c for at, c in enumerate(plane.data.classes) if at not in shaded]
        said["one_region"] = len(np.unique(shaded)) == 1
    return Draft({"result": result, "report": report, "ranking": ranking}, figures, verdicts=said)


def _mistakes(scores: Scores, names: tuple[str, ...]) -> list[ConfusedPair]:
    wrong = np.where(np.eye(len(names), dtype=bool), 0, scores.confusion)
    cells = (divmod(at, len(names)) for at in np.argsort(-wrong, None, "stable")[:CONFUSIONS])
    return [ConfusedPair(names[a], names[b], int(wrong[a, b])) for a, b in cells if wrong[a, b]]
