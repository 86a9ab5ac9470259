"""Further Reading: the course's sources, and what to read next."""

from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft
from vaultgen.notes.topic import Lesson


async def teach(context: Context) -> Draft:
    return Draft()


LESSON = Lesson("Further Reading", "Reference", teach)
