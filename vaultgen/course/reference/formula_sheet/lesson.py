"""The Formula Sheet, gathered from the formulas that the notes show."""

from collections.abc import Sequence
from itertools import groupby

from vaultgen.notes.context import Context
from vaultgen.notes.note import Draft, WrittenNote, first_uses
from vaultgen.notes.topic import Lesson


def _chapters(notes: Sequence[WrittenNote]) -> dict[str, object]:
    """Runs of formulas from one chapter. A chosen order may come back to a chapter."""
    uses = first_uses(notes, lambda note: note.formulas, lambda formula: formula.title)
    runs = groupby(uses, lambda use: use[0].chapter or use[0].title)
    return {"chapters": [(chapter, list(run)) for chapter, run in runs]}


async def teach(context: Context) -> Draft:
    return Draft(overview=_chapters)


LESSON = Lesson("Formula Sheet", "Reference", teach, gathers=True)
