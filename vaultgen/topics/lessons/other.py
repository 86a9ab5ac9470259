"""A classifier that has no lesson of its own: its note is written from its blueprint."""

from vaultgen.study.results import ModelResult
from vaultgen.study.study import Study
from vaultgen.topics.lessons import Teaching
from vaultgen.writing.worked import n, worked


async def teach(study: Study, result: ModelResult) -> Teaching:
    return Teaching({"accuracy": worked(n(result.test.correct) / result.test.rows)})
