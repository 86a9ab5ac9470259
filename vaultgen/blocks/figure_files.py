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


def unused_figures(folder: Folder, live_texts: Iterable[str]) -> list[str]:
    """Our unedited figures that no document of the vault names, in a link or in any other way."""
    used = {found[0] for text in live_texts for found in _NAME.finditer(text)}
    unused = {
        path: name.encode()
        for path in folder.own_files()
        if f"/{FIGURES}/" in f"/{path}"
        and (name := posixpath.basename(path)) not in used
        and (ours := _NAME.fullmatch(name))
        and file_name(ours[1], folder.read(path) or b"") == name
        and folder.holds(folder.path / path)
    }
    documents = (*DOCUMENTS, ".md.j2", ".excalidraw")
    for path in folder.listing.files if unused else ():
        if path.lower().endswith(documents):
            content = folder.read(path)
            if content is None:
                return []
            unused = {each: name for each, name in unused.items() if name not in content}
    return sorted(unused)
