"""Remembers, in the cache, the files at which a folder had nothing to fill.

It only saves time: loading the Markdown parser takes longer than a whole build with nothing to do.
"""

import json
import posixpath
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from vaultgen.blocks.folder import Folder, versions
from vaultgen.environment.resources import cache_folder
from vaultgen.settings import SETTINGS_FILE
from vaultgen.sync.stamps import digest


class Settled(NamedTuple):
    notes: Sequence[str]  # Those that have a block or a value.
    sources: Sequence[Path]  # The data and the Python that they depend on.


def still_settled(folder: Folder) -> Settled | None:
    """What was remembered, if no note, file or setting that it rests on has changed since."""
    with suppress(OSError, ValueError, TypeError):
        fingerprint, notes, paths = json.loads(_file(folder).read_bytes())
        sources = [Path(path) for path in paths]
        if fingerprint == _fingerprint(folder, sources):
            return Settled(notes, sources)
    return None


def remember(folder: Folder, settled: Settled) -> None:
    record = _fingerprint(folder, settled.sources), settled.notes, list(map(str, settled.sources))
    with suppress(OSError):
        _file(folder).parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        _file(folder).write_text(json.dumps(record), encoding="utf-8")


def _file(folder: Folder) -> Path:
    return cache_folder() / "filled" / digest(ascii(folder.path).encode())


def _fingerprint(folder: Folder, sources: Sequence[Path]) -> str:
    others = sorted(path for path in folder.listing.files if not path.endswith(".md"))
    settings = [folder.path / p for p in others if posixpath.basename(p) == SETTINGS_FILE]
    notes = {path: digest(content) for path, content in folder.live_notes.items()}
    hashes = [folder.hash(file) for file in (*settings, *sources)]
    return digest(ascii((notes, others, hashes, versions())).encode())
