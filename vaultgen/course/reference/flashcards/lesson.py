"""Flashcards, gathered from the notes' self-test questions."""

from collections.abc import Sequence
from itertools import groupby

from vaultgen.notes.context import Context
from vaultgen.notes.note import TAG, Draft, WrittenNote, first_uses
from vaultgen.notes.topic import Lesson


def _decks(notes: Sequence[WrittenNote]) -> dict[str, object]:
    uses = first_uses(notes, lambda note: note.questions, lambda card: card.question)
    runs = groupby(uses, lambda use: use[0])
    return {"decks": [(note, [card for _, card in run]) for note, run in runs]}


async def teach(context: Context) -> Draft:
    # The Spaced Repetition plugin finds its decks by a tag that starts with "flashcards".
    tags = [TAG, f"{TAG}/chapter/reference", f"flashcards/{TAG}"]
    return Draft(properties={"tags": tags}, overview=_decks)


LESSON = Lesson("Flashcards", "Reference", teach, gathers=True)
