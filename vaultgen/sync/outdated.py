"""What is wrong with an edited file whose stamp is current. A build and `check` both ask here."""

from vaultgen.obsidian.properties import PropertiesError, parse_properties, split_note
from vaultgen.sync.base_edits import origin_of
from vaultgen.sync.history import History
from vaultgen.sync.markers import marker_line
from vaultgen.sync.mixture import mixed_base
from vaultgen.sync.notes import Note, merge_note


def shows_another_build(
    path: str, content: bytes, generated: bytes, id_: str, history: History
) -> bool:
    """Whether a note or Base holds text of another build, which a merge would update.

    `generated` is the text that the last build generated for it.
    """
    if path.endswith(".base"):
        return origin_of(content, generated, history.all_texts(id_)) != generated
    if not path.endswith(".md"):
        return False
    base, mine = Note.parse(generated), Note.parse(content)
    mixed = mixed_base(base, mine, id_, history)
    return mixed != base and merge_note(mixed, mine, base, {})[0] != mine


def properties_problem(path: str, content: bytes) -> str | None:
    """A message, if this is a note whose properties do not parse."""
    if not path.endswith(".md") or marker_line(path, content):  # Markers have their own message.
        return None
    try:
        parse_properties(split_note(content.decode(errors="replace"))[0])
    except PropertiesError as error:
        return f"{path}:1: its properties do not parse ({error}). Correct them."
    return None
