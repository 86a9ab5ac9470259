"""Remembers a folder's last fill in the cache. The notes alone say what is due, also without it.

It spares a build with nothing to do the Markdown parser, and tells a fill about an upgrade.
"""

import json
import posixpath
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from vaultgen.blocks.folder import Folder
from vaultgen.environment.libraries import version
from vaultgen.environment.resources import cache_folder
from vaultgen.settings import SETTINGS_FILE
from vaultgen.sync.stamps import digest


class LastFill(NamedTuple):
    notes: Sequence[str]  # Those that have a block or a value.
    sources: Sequence[str]  # The data and the Python that they depend on.
    fingerprint: str  # Of those, the settings and the other files' names. Empty if work was left.
    versions: str

    @property
    def is_of_other_code(self) -> bool:
        return self.versions != _versions()

    def still_holds(self, folder: Folder) -> bool:
        """Whether nothing was left to do, and nothing has changed since."""
        return not self.is_of_other_code and self.fingerprint == _fingerprint(folder, self.sources)


def recall(folder: Folder) -> LastFill | None:
    with suppress(OSError, ValueError, TypeError):
        return LastFill(*json.loads(_file(folder).read_bytes()))
    return None


def remember(folder: Folder, notes: Sequence[str], sources: Sequence[Path], done: bool) -> None:
    paths = [str(source) for source in sources]
    last = LastFill(notes, paths, _fingerprint(folder, paths) if done else "", _versions())
    with suppress(OSError):
        _file(folder).parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        _file(folder).write_text(json.dumps(last), encoding="utf-8")


def _file(folder: Folder) -> Path:
    return cache_folder() / "filled" / digest(ascii(folder.path).encode())


def _versions() -> str:
    return f"{version('vaultgen')} {version('scikit-learn')}"


def _fingerprint(folder: Folder, sources: Sequence[str]) -> str:
    others = sorted(path for path in folder.listing.files if not path.endswith(".md"))
    settings = [folder.path / p for p in others if posixpath.basename(p) == SETTINGS_FILE]
    notes = {path: digest(content) for path, content in folder.live_notes.items()}
    hashes = [folder.hash(file) for file in (*settings, *map(Path, sources))]
    return digest(ascii((notes, others, hashes)).encode())
