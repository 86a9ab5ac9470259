"""Further Reading: the course's sources, and what to read next."""

from vaultgen.evaluation.core import Study
from vaultgen.notes.note import Draft
from vaultgen.notes.topic import Lesson


async def teach(study: Study) -> Draft:
    return Draft()


LESSON = Lesson("Further Reading", "Reference", teach)
