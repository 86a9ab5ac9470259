"""The files that Obsidian sees from a vault, which may be one folder of a larger vault.

Paths are POSIX strings relative to the generated folder, so those outside it start with `../`.
"""

import os
import posixpath
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from vaultgen.obsidian.text import fold
from vaultgen.settings import SETTINGS_FILE

OBSIDIAN = ".obsidian"
STATE_FOLDER = ".vaultgen"
CONFLICT_SIGNS = ("conflicted copy", ".sync-conflict-")  # In the names of sync tools' copies.
TEMPORARY = ".vaultgen-tmp"
# What people copy in order to make it their own. Figures are only searched for when one is missing.
DOCUMENTS = (".md", ".canvas", ".base")


@dataclass
class Listing:
    folder: str  # where the generated folder lies in Obsidian's vault; empty if it is that vault
    files: set[str] = field(default_factory=set)
    foreign: set[str] = field(default_factory=set)  # files of other generated folders
    leftovers: list[str] = field(default_factory=list)  # temporary files of an interrupted build

    def rooted(self, path: str) -> str:
        """The path from the root of Obsidian's vault."""
        return posixpath.normpath(f"{self.folder}/{path}") if self.folder else path

    def documents(self) -> set[str]:
        """The notes, canvases, Bases and templates of the generated folder, whoever wrote them."""
        own = (path for path in self.files - self.foreign if not is_outside(path))
        return {path for path in own if path.endswith((*DOCUMENTS, ".md.j2"))}

    def possible_copies(self, generated: set[str]) -> list[str]:
        """The documents that may be copies of generated ones. Of an outer vault, only namesakes."""
        stems = tuple(posixpath.splitext(posixpath.basename(path))[0] for path in generated)
        return sorted(
            path
            for path in self.files - self.foreign - generated
            if path.endswith(DOCUMENTS)
            and (not is_outside(path) or posixpath.basename(path).startswith(stems))
        )


def list_vault(vault: Path, recorded_folder: str = "") -> Listing:
    """Lists the whole Obsidian vault that the folder `vault` is, or lies in."""
    vault = vault.resolve()
    folder = _folder(vault, recorded_folder)
    listing = Listing(folder)
    root = vault.parents[folder.count("/")] if folder else vault
    _walk(listing, str(vault), str(root), set(), foreign=False)
    return listing


def list_folder(vault: Path) -> Listing:
    """Lists the generated folder alone."""
    listing, top = Listing(""), str(vault.resolve())
    _walk(listing, top, top, set(), foreign=False)
    return listing


def is_outside(path: str) -> bool:
    return path.startswith("../")


def name_of(path: str) -> str:
    return fold(path.rpartition("/")[2])


def clashes(files: Iterable[str], generated: Iterable[tuple[str, str]]) -> tuple[str, ...]:
    """Names that another file shares with a generated one, given as (path, planned path)."""
    count = Counter(map(name_of, files))
    names = {
        name
        for path, planned in generated
        for name in (name_of(path), name_of(planned))
        if count[name] > (name == name_of(path))
    }
    return tuple(sorted(names))


def _folder(vault: Path, recorded: str) -> str:
    """The folder's path inside an outer Obsidian vault, or "" if there is none."""
    if (vault / OBSIDIAN).is_dir():
        return ""
    for parent in vault.parents:
        if (parent / OBSIDIAN).is_dir():
            return vault.relative_to(parent).as_posix()
    # Many people keep .obsidian out of git, so a clone has only the state to go by.
    return recorded if vault.as_posix().endswith(f"/{recorded}") else ""


def _walk(listing: Listing, vault: str, folder: str, above: set[str], *, foreign: bool) -> None:
    try:
        entries = list(os.scandir(folder))
    except (FileNotFoundError, PermissionError):
        return
    if folder == vault:
        prefix, foreign = "", False
    else:
        prefix = os.path.relpath(folder, vault).replace(os.sep, "/") + "/"
        foreign = foreign or any(entry.name in (SETTINGS_FILE, STATE_FOLDER) for entry in entries)
    for entry in entries:
        path = prefix + entry.name
        if entry.name.startswith("."):
            if entry.name == TEMPORARY and not foreign:
                listing.leftovers.append(path)
        elif entry.is_file():
            listing.files.add(path)
            if foreign:
                listing.foreign.add(path)
        elif not entry.is_symlink():
            _walk(listing, vault, entry.path, above, foreign=foreign)
        elif entry.is_dir() and _leads_away(target := os.path.realpath(entry), {vault, *above}):
            _walk(listing, vault, entry.path, {target, *above}, foreign=foreign)


def _leads_away(target: str, folders: set[str]) -> bool:
    """Whether a linked folder is apart from `folders`. Obsidian follows only such links."""
    path = Path(target)
    return not any(path.is_relative_to(f) or Path(f).is_relative_to(path) for f in folders)
