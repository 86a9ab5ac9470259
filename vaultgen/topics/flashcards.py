"""Flashcards, gathered from the notes' self-test questions."""

from vaultgen.study.study import Study
from vaultgen.writing.note import TAG, Note


async def notes(study: Study) -> list[Note]:
    # The Spaced Repetition plugin finds its decks by a tag that starts with "flashcards".
    tags = [TAG, f"{TAG}/chapter/reference", f"flashcards/{TAG}"]
    return [Note("Reference", "Flashcards", "flashcards", properties={"tags": tags}, overview=True)]
