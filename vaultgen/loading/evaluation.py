"""The evaluation that a vault's settings describe."""

import asyncio
from typing import NamedTuple

from vaultgen.data.read import read_source
from vaultgen.data.source import Source
from vaultgen.evaluation.core import Evaluation
from vaultgen.evaluation.positive import choose_positive
from vaultgen.jobs.run import Runner
from vaultgen.loading.models import checked_model
from vaultgen.loading.sources import reading_arguments
from vaultgen.settings import Settings


class Loaded(NamedTuple):
    """What `load_evaluation` returns."""

    source: Source
    evaluation: Evaluation
    positive_reason: str  # Completes "It is the positive class because ...".


async def load_evaluation(settings: Settings, run: Runner) -> Loaded:
    """Reads the data and checks the models, so that bad input is refused before any training."""
    return await evaluation_of(await run(read_source, *reading_arguments(settings)), settings, run)


async def evaluation_of(source: Source, settings: Settings, run: Runner) -> Loaded:
    """The same, for data that have been read."""
    choosing = run(choose_positive, source.data, settings.data.positive, source.about.digits)
    checked = (checked_model(model, settings, source.data, run) for model in settings.models)
    models, positive = await asyncio.gather(*checked), await choosing
    evaluation = Evaluation(
        source.data,
        models,
        settings.evaluation.metric,
        positive=positive.index,
        costs=settings.evaluation.costs,
        target_recall=settings.evaluation.target_recall,
        # Images in file order get the folds that `cv=3` would give them, as in the textbook.
        refold_binary=source.about.split == "given",
        run=run,
    )
    return Loaded(source, evaluation, positive.reason)
