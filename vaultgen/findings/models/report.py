"""What every model's lesson reports of its fit: a score, a boundary and a confusion matrix."""

import asyncio
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from vaultgen.evaluation.core import Study
from vaultgen.evaluation.inspection.plane import regions
from vaultgen.evaluation.metrics.scores import Scores
from vaultgen.evaluation.results import Failure, ModelResult
from vaultgen.notes.note import Draft, plot, summary
from vaultgen.notes.stand_ins import rowless_regions
from vaultgen.plots.boundaries import boundaries
from vaultgen.plots.confusion import confusion

from . import verdicts

CONFUSIONS = 5
MANY_CLASSES = 15


class MixUp(NamedTuple):
    truth: str
    called: str
    rows: int


async def report_on(study: Study, result: ModelResult) -> Draft:
    model, data, test = result.model, study.data, result.test
    scene = await study.scene()
    plane, uncapped = scene.plane, replace(model.recipe, max_rows=None)
    # The model's own scaling was chosen for the vault's data, not for borrowed ones.
    drawn = replace(uncapped, scale="standard") if scene.borrowed else uncapped
    shaded, ranking = await asyncio.gather(
        study.attempt(model, study.run(regions, plane, drawn)), study.ranking()
    )
    figures = {"confusion": summary(confusion, test.confusion, data.classes)}
    mistakes = _mistakes(test, data.classes)
    report = {
        "ranking": ranking,
        "scene": scene,
        "regions": shaded,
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
            .of(scene.about)
            .or_else(rowless_regions, study, plane, [("", drawn)])
        )
        report["unclaimed"] = [c for at, c in enumerate(plane.data.classes) if at not in shaded]
        said["one_region"] = len(np.unique(shaded)) == 1
    return Draft({"result": result, "report": report, "ranking": ranking}, figures, verdicts=said)


def _mistakes(scores: Scores, names: tuple[str, ...]) -> list[MixUp]:
    wrong = np.where(np.eye(len(names), dtype=bool), 0, scores.confusion)
    cells = (divmod(at, len(names)) for at in np.argsort(-wrong, None, "stable")[:CONFUSIONS])
    return [MixUp(names[a], names[b], int(wrong[a, b])) for a, b in cells if wrong[a, b]]
