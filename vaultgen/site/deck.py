"""Makes the site's file for Anki. The vault's own is never copied, as it holds every card."""

import posixpath

from vaultgen.obsidian.anki import CARDS_NOTE, DECK_FILE, anki_deck
from vaultgen.site.vault import Vault

NO_CARDS = "its note, Flashcards, is not published"


def is_deck(path: str) -> bool:
    return posixpath.basename(path) == posixpath.basename(DECK_FILE)


def published_deck(vault: Vault, path: str) -> bytes | None:
    """The cards that the site shows in the Flashcards nearest to `path`, or None."""
    notes = [note for note, note_id in vault.ids.items() if note_id == CARDS_NOTE]
    if not notes:
        return None
    note = max(notes, key=lambda each: len(posixpath.commonpath([each, path])))
    return anki_deck(vault.notes[note].parsed.text, lambda target: vault.resolve(target, note))
