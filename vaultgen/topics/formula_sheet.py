"""The Formula Sheet, gathered from the formulas that the notes show."""

from vaultgen.study.study import Study
from vaultgen.writing.note import Note


async def notes(study: Study) -> list[Note]:
    return [Note("Reference", "Formula Sheet", "formula_sheet", overview=True)]
