"""The files of blocks' figures. Each is named by a hash of its content.

So the name proves that a file is ours and unedited, equal figures share one file, and Obsidian,
which keeps images in memory, shows a new figure at once.
"""

import posixpath
import re
from collections.abc import Iterable

from vaultgen.blocks.folder import FIGURES, Folder
from vaultgen.sync.listing import DOCUMENTS
from vaultgen.sync.stamps import digest

_HASH_LENGTH = 10
_NAME = re.compile(rf"([a-z]+)-[0-9a-f]{{{_HASH_LENGTH}}}\.svg")


def file_name(kind: str, svg: bytes) -> str:
    return f"{kind}-{digest(svg)[-_HASH_LENGTH:]}.svg"


def figures_beyond(folder: Folder, live_texts: Iterable[str]) -> list[str]:
    """Our unedited figures that none of these notes names."""
    used = {found[0] for text in live_texts for found in _NAME.finditer(text)}
    return [
        path
        for path in folder.own_files()
        if f"/{FIGURES}/" in f"/{path}"
        and (name := posixpath.basename(path)) not in used
        and (ours := _NAME.fullmatch(name))
        and file_name(ours[1], folder.read(path) or b"") == name
        and folder.holds(folder.path / path)
    ]


def unused_of(figures: list[str], folder: Folder) -> list[str]:
    """Those that no document of the vault names, in a link or in any other way."""
    for path in folder.listing.files if figures else ():
        if path.lower().endswith((*DOCUMENTS, ".md.j2", ".excalidraw")):
            content = folder.read(path)
            if content is None:
                return []
            figures = [each for each in figures if posixpath.basename(each).encode() not in content]
    return figures
