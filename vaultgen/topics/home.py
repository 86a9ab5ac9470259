"""Home, the map of the vault."""

from vaultgen.study.study import Study
from vaultgen.writing.note import Note


async def notes(study: Study) -> list[Note]:
    values = {
        "ranking": await study.ranking(),
        "binary": await study.binary(),
        "failures": await study.failures(),
    }
    title = {"title": "Classification"}  # Names the exported site.
    return [Note("", "Home", "home", values, properties=title, overview=True)]
