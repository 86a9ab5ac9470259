"""Finds Obsidian's templates. They hold placeholders, and are not read as notes."""

import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from vaultgen.obsidian.text import fold

# Where Obsidian's own templates, and those of the Templater plugin, are configured.
_SETTINGS = {
    ".obsidian/templates.json": "folder",
    ".obsidian/plugins/templater-obsidian/data.json": "templates_folder",
}


def template_test(folder: Path) -> Callable[[str], bool]:
    """Whether a path, relative to `folder`, is a template of the vault around `folder`."""
    folder = folder.resolve()
    vault = next(
        (each for each in (folder, *folder.parents) if (each / ".obsidian").is_dir()), folder
    )
    names = []
    for file, key in _SETTINGS.items():
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            names.append(json.loads((vault / file).read_bytes())[key].strip("/"))
    starts = tuple(fold(f"{vault / name}{os.sep}") for name in names if name)

    def is_template(path: str) -> bool:
        whole = fold(os.path.normpath(folder / path)) if starts else ""
        return whole.endswith(".md") and whole.startswith(starts)

    return is_template
