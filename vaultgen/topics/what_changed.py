"""What Changed. Its tables are filled in when the vault is written, from the vault's last state."""

from markupsafe import Markup as Markdown

from vaultgen.study.study import Study
from vaultgen.sync.plan import CHANGES_SLOT
from vaultgen.writing.note import Note


async def notes(study: Study) -> list[Note]:
    return [Note("Reference", "What Changed", "what_changed", {"changes": Markdown(CHANGES_SLOT)})]
