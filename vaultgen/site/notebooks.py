"""Finds the generated text of a notebook, which is published in place of the user's worked copy."""

import json
from contextlib import suppress
from pathlib import Path

from vaultgen.obsidian.notebooks import HISTORY_FILE

NOT_GENERATED = (
    "a notebook may hold data and outputs, so only a generated one is published, as it is recorded "
    "in .vaultgen"
)


def as_generated(file: Path) -> bytes | None:
    """The notebook that the last build planned for this path, or None."""
    folder = next((each for each in file.parents if (each / HISTORY_FILE).is_file()), None)
    if folder is None:
        return None
    id_, found = file.relative_to(folder).as_posix(), None
    for line in (folder / HISTORY_FILE).read_bytes().split(b"\n"):
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            version = json.loads(line)
            if version["id"] == id_ and version["current"] is True:
                found = version["text"].encode()
    return found
